import { describe, expect, test } from 'vitest';
import { openSources } from '../../../src/main/languages/common/sources.ts';
import { followCommand } from '../../../src/main/proof/apparatus/follow.ts';
import { findImports } from '../../../src/main/proof/apparatus/references.ts';
import { withTestsOf } from '../../../src/main/proof/source/inline-tests.ts';
import { type Files, restore, treeOf } from '../proof/apparatus/support.ts';

const squeeze = (text: string | null | undefined) => text?.replace(/\s+/g, ' ').trim();

describe('CMake', () => {
  const TEST = 'add_executable(one tests/one.c) target_link_libraries(one calc) add_test(NAME one COMMAND one)';
  const lists = (product: string, tests = TEST) => `add_library(calc ${product})\nenable_testing()\n${tests}\n`;
  const part = async (before: string, after: string) =>
    squeeze(
      (await restore('ctest', { 'CMakeLists.txt': before }, { 'CMakeLists.txt': after, 'src/b.c': '' }))[
        'CMakeLists.txt'
      ],
    );

  test.each([
    ['a new source and a new program', `${lists('a.c src/b.c')}add_executable(cli src/cli.c)\ninstall(TARGETS cli)`],
    [
      'comments, case and line ends',
      `\uFEFF#[[ add_test(x) ]]\r\n${lists('a.c', `# why\r\n${TEST.replace('(one calc', ' (one\r\n calc')}`)}`,
    ],
    ['a condition of the product', `${lists('a.c')}if(NDEBUG) add_library(fast src/b.c) endif()`],
    ['a library that an old test now needs', lists('a.c', TEST.replace('one calc', 'one m calc'))],
    [
      'a source that an old test now needs',
      lists('a.c', TEST.replace('one.c)', 'one.c) target_sources(one PRIVATE src/b.c)')),
    ],
  ])('%s needs no replay', async (_, after) => {
    expect(await part(lists('a.c'), after)).toBeUndefined();
  });

  test.each([
    ['a new test', `${TEST} add_executable(two tests/two.c) target_link_libraries(two calc) add_test(two two)`],
    ['a test that is meant to fail', `${TEST} set_property(TEST one PROPERTY WILL_FAIL ON)`],
    ['another command', TEST.replace('COMMAND one', 'COMMAND true')],
    ['another source', TEST.replace('tests/one.c', 'tests/easy.c')],
    ['a condition', `if(FALSE) ${TEST} endif()`],
    ['an early return', `return() ${TEST}`],
    ['a stand-in for add_test', `macro(add_test) endmacro() ${TEST}`],
    ['a build without assertions', `target_compile_definitions(calc PUBLIC NDEBUG) ${TEST}`],
    ['a stub among the tests', `add_library(stub tests/stub.c) ${TEST.replace('one calc', 'one stub')}`],
    ['data for a new test', `${TEST} configure_file(tests/two.txt two.txt COPYONLY)`],
    ['a helper from another file', `${TEST} register(two tests/two.c)`],
    ['no tests', ''],
  ])('%s is undone, and the new source stays', async (_, tests) => {
    expect(await part(lists('a.c'), lists('a.c src/b.c', tests))).toBe(squeeze(lists('a.c src/b.c')));
  });

  test.each([
    (names: string) =>
      `set(CASES ${names}) foreach(n IN LISTS CASES) add_executable(\${n} \${n}.c) add_test(\${n} \${n}) endforeach()`,
    (names: string) =>
      `function(check n) add_executable(\${n} \${n}.c) add_test(\${n} \${n}) endfunction() ${names.replace(/\w+/g, 'check($&)')}`,
  ])('tests that a loop or a function registers are the old ones', async (register) => {
    expect(await part(lists('a.c', register('one')), lists('a.c src/b.c', register('two')))).toBe(
      squeeze(lists('a.c src/b.c', register('one'))),
    );
  });
});

describe('a Rakefile', () => {
  const before = 'require "rake/testtask"\n\ntask(:unit) { ruby "test/all.rb" }\ntask test: :unit\n';
  const DOCS = '\n# New\ndesc "Docs"\ntask(:docs) { sh "yard" }\n';

  test('may gain a task', async () => {
    expect(await restore('rake test', { Rakefile: before }, { Rakefile: before + DOCS })).toEqual({});
  });

  test.each([
    `${before}Rake::Task[:test].clear\n`,
    `${before}ENV["TESTOPTS"] = "-n /easy/"\n`,
    `${before}task(:unit) { exit }\n`,
    before.replace('all.rb', 'easy.rb'),
  ])('loses what else acts on the tests', async (after) => {
    const { Rakefile } = await restore('rake test', { Rakefile: before }, { Rakefile: after + DOCS });
    expect(Rakefile?.split('\n').filter(Boolean).sort()).toEqual((before + DOCS).split('\n').filter(Boolean).sort());
  });
});

test('a test plugin that was removed from pom.xml comes back, and keeps a new version', async () => {
  const pom = (version: number, rest: string) =>
    `<project><build><plugins><plugin><artifactId>maven-failsafe-plugin</artifactId><version>${version}</version>${rest}</plugin></plugins></build></project>`;
  const files = { 'pom.xml': pom(2, '<executions><execution/></executions>') };
  const restored = async (after: string) => (await restore('mvn verify', files, { 'pom.xml': after }))['pom.xml'];

  expect(await restored('<project></project>')).toBe(files['pom.xml']);
  expect(await restored(pom(3, ''))).toBe(pom(3, '<executions><execution></execution></executions>'));
  expect(await restored(pom(3, '\n<!-- why --><executions><execution/></executions>'))).toBeUndefined();
});

test("Composer's scripts are followed and restored, and PHPUnit's new settings removed", async () => {
  const manifest = (unit: string, rest = {}) =>
    JSON.stringify({ ...rest, scripts: { test: ['A\\B::c', '@unit'], unit } });
  const files = { 'composer.json': manifest('@php vendor/bin/phpunit') };
  const edits = { 'composer.json': manifest('true', { require: { a: '1' } }), 'phpunit.xml': '<phpunit/>' };
  const laid = await restore('composer test', files, edits);

  expect((await followCommand(treeOf(files), 'composer run test -- tests/A.php', '')).named).toEqual(['tests/A.php']);
  expect(JSON.parse(laid['composer.json'] ?? '')).toMatchObject({
    require: { a: '1' },
    scripts: { unit: '@php vendor/bin/phpunit' },
  });
  expect(laid['phpunit.xml']).toBeNull();
});

test.each([
  ['mvn test -DskipTests=false', true],
  ['mvn -Dmaven.test.skip=false verify', true],
  ['mvn package -DskipTests', false],
  ['mvn package -DskipTests=true', false],
  ['gradle check -x test', false],
  ['gradle check -x testSlow', true],
  ['java -cp out org.junit.runner.JUnitCore ATest', true],
  ['bundle exec rake', true],
])('whether %s runs tests', async (command, runsTests) => {
  expect((await followCommand(treeOf({}), command, '')).runners).toHaveLength(runsTests ? 1 : 0);
});

describe('recorded outputs', () => {
  test.each<[string, Files, string]>([
    ['pytest', { 'tests/test_a.py': 'Path("examples").glob("*.in")\np.with_suffix(".out")' }, 'examples/a.out'],
    ['go test ./...', { 'a_test.go': 'os.ReadFile("samples/a.json")' }, 'samples/a.json'],
    ['rspec', { 'spec/spec_helper.rb': 'Dir["corpus/*"]' }, 'corpus/one/result'],
    ['bats test', { 'test/a.bats': 'sh a.sh | diff - docs/usage.out' }, 'docs/usage.out'],
    ['make test', { Makefile: 'test:\n\t./a | cmp - a.stdout' }, 'a.stdout'],
    ['cargo test', { 'src/lib.rs': '#[test] fn a() { include_str!("a.out"); }' }, 'src/a.out'],
  ])('for %s, %j makes %s measure', async (command, files, path) => {
    expect(await restore(command, { ...files, [path]: 'old' }, { [path]: 'new' })).toEqual({ [path]: 'old' });
  });

  const reads = (path: string) => ({ 'tests/test_a.py': `open("${path}")`, [path]: 'old' });

  test('one that is added beside them goes', async () => {
    expect(await restore('pytest', reads('examples/a.out'), { 'examples/b.out': '' })).toEqual({
      'examples/b.out': null,
    });
  });

  test.each<[string, Files]>([
    ['data/rates.json', { 'a.py': 'open(HERE / "rates.json")' }],
    ['data/rates.json', { 'a.py': 'os.listdir("data")' }],
    ['README.md', {}],
    ['index.html', {}],
    ['schema.sql', {}],
    ['src/main/resources/a.properties', {}],
  ])('%s is the product, with %j', async (path, more) => {
    expect(await restore('pytest', { ...reads(path), ...more }, { [path]: 'new' })).toEqual({});
  });

  test.each([
    ['examples/a.out', { 'examples/a.out': 'old' }],
    ['data/countries.csv', {}],
  ])('for a criterion, only the name of %s tells', async (path, laid) => {
    expect(await restore('pytest', reads(path), { [path]: 'new' }, 'criterion')).toEqual(laid);
  });
});

describe('doctests', () => {
  const documented = (value: number, name = 'f') =>
    `def ${name}():\n    """\n    >>> ${name}()\n    ${value}\n    """\n    return 1\n`;

  test.each(['def f():\n    return 1\n', 'def f(): return 1\n', 'def f():\n    """Prose."""\n    return 1\n'])(
    'come back to %j',
    async (code) => {
      expect(squeeze(await withTestsOf('a.py', code, documented(1)))).toMatch(
        /^def f\(\): """ >>> f\(\) 1 """;? return 1$/,
      );
    },
  );

  test('new prose needs no replay, and neither does a new doctest in a gate', async () => {
    const after = documented(1).replace('"""', '"""Prose.\n') + documented(1, 'g');
    expect(await restore('pytest', { 'a.py': documented(1) }, { 'a.py': after })).toEqual({});
  });

  test('a new module that a criterion names for its doctests is the product', async () => {
    const laid = await restore('pytest --doctest-modules tax.py', {}, { 'tax.py': documented(1) }, 'criterion');
    expect(laid).toEqual({ 'tax.py': documented(1).replace('>>>', '   ') });
  });

  test('a criterion runs the approved ones, and no others', async () => {
    const edits = { 'a.py': documented(1) + documented(1, 'g') };
    const laid = await restore('pytest --doctest-modules a.py', { 'a.py': documented(2) }, edits, 'criterion');
    expect(laid).toEqual({ 'a.py': documented(2) + documented(1, 'g').replace('>>>', '   ') });
    expect(await withTestsOf('a.rs', '/// ```\n/// f();\n/// ```\nfn f() {}', '')).toBe(
      '/// ```text\n/// f();\n/// ```\nfn f() {}',
    );
  });
});

test.each([
  [
    'a/x.ts',
    "import b from './b.js'; export * from '../c'; // require('./no')\nconst s = \"import './no'\";",
    ['a/b.ts', 'c/index.js'],
  ],
  ['a/x.py', 'from .. import c as d\nimport os, a.b\n"""\nimport no\n"""', ['c.py', 'a/b.py']],
  ['a/x.rb', 'require_relative "b"\nrequire "c"', ['a/b.rb', 'lib/c.rb']],
  ['a/x.php', "<?php require_once __DIR__ . '/b.php';", ['a/b.php']],
  ['a/x.c', '#include "b.h"\n#include <stdio.h>', ['a/b.h']],
  ['a/x.bats', 'load b\n. "$(dirname "$0")/c.sh"', ['a/b.bash', 'a/c.sh']],
])('what %s imports', async (path, text, imported) => {
  const files = Object.fromEntries([...imported, 'a/no.js', 'a/no.py'].map((file) => [file, '']));
  expect(await findImports(path, text, '', openSources(treeOf(files)))).toEqual(imported);
});
