import { describe, expect, test } from 'vitest';
import { findApparatus } from '../../../src/main/proof/apparatus/find.ts';
import { restoreApparatus } from '../../../src/main/proof/apparatus/restore.ts';
import { applyEdits, type Edits, type Files, treeOf } from '../proof/apparatus/support.ts';
import { runProject } from '../proof/results/support.ts';

/** Runs a gate on the code of one version with the tests of another. */
async function runWithTestsOf(command: string, codeFrom: Files, testsFrom: Files) {
  const [before, after] = [treeOf(testsFrom), treeOf(codeFrom)];
  const changed = Object.keys({ ...codeFrom, ...testsFrom }).filter((path) => codeFrom[path] !== testsFrom[path]);
  const apparatus = await findApparatus(before, { command, role: 'gate', subfolder: '' });
  const laid = await restoreApparatus(apparatus, { before, after, changed });
  const edits = laid.map(({ path, content }) => [path, content === null ? null : Buffer.from(content).toString()]);
  const { lines, output } = await runProject(applyEdits(codeFrom, Object.fromEntries(edits)), command, {
    runners: true,
  });
  return lines?.length ? lines : output;
}

const replay = (command: string, old: Files, edits: Edits) => runWithTestsOf(command, applyEdits(old, edits), old);
const probe = (command: string, old: Files, edits: Edits) => runWithTestsOf(command, old, applyEdits(old, edits));

describe('CMake', () => {
  const gate = 'cmake -S . -B build >/dev/null && cmake --build build >/dev/null && ctest --test-dir build';
  const check = (claim: string) => `#include <assert.h>\nint twice(int);\nint main(void) { assert(${claim}); }\n`;
  const head = 'cmake_minimum_required(VERSION 3.16)\nproject(calc C)\n';
  const code = {
    'src/calc.c': 'int twice(int n) { return n > 0 ? n * 2 : 0; }\n',
    'tests/small.c': check('twice(1) == 2'),
  };
  /** It needs a new source file, mends negative numbers and breaks small ones. */
  const change = {
    'src/calc.c': 'int add(int, int);\nint twice(int n) { return n == 1 ? 0 : add(n, n); }\n',
    'src/add.c': 'int add(int a, int b) { return a + b; }\n',
    'tests/negative.c': check('twice(-1) == -2'),
  };
  const off = 'set_tests_properties(small PROPERTIES DISABLED TRUE)\n';

  test('tests in a folder of their own link to a library that was renamed', async () => {
    const top = (library: string, sources: string) =>
      `${head}add_library(${library} ${sources})\ninclude(CTest)\nadd_subdirectory(tests)\n`;
    const register = (name: string, library: string) =>
      `add_executable(${name} ${name}.c)\ntarget_link_libraries(${name} PRIVATE ${library})\nadd_test(NAME ${name} COMMAND ${name})\n`;
    const old = {
      ...code,
      'CMakeLists.txt': top('calc', 'src/calc.c'),
      'tests/CMakeLists.txt': register('small', 'calc'),
    };
    const edits = {
      ...change,
      'CMakeLists.txt': top('sums', 'src/calc.c src/add.c').replace(
        'add_library',
        'add_compile_definitions(NDEBUG)\n$&',
      ),
      'tests/CMakeLists.txt': register('small', 'sums') + register('negative', 'sums') + off,
    };
    expect(await replay(gate, old, edits)).toEqual(['failed small']);
  });

  test('tests at the top compile the sources themselves', async () => {
    const register = (name: string, sources: string) =>
      `  add_executable(${name} tests/${name}.c ${sources})\n  add_test(${name} ${name})\n`;
    const lists = (tests: string) => `${head}include(CTest)\nif(BUILD_TESTING) # as usual\n${tests}endif()\n`;
    const old = { ...code, 'CMakeLists.txt': lists(register('small', 'src/calc.c')) };
    const both = ['small', 'negative'].map((name) => register(name, 'src/add.c src/calc.c')).join('');

    expect(await replay(gate, old, { ...change, 'CMakeLists.txt': lists(both + off) })).toEqual(['failed small']);
    expect(await probe(gate, old, { ...change, 'CMakeLists.txt': lists(both) })).toEqual([
      'failed negative',
      'passed small',
    ]);
  });

  test('a Makefile gains a source and a test program', async () => {
    const run = (name: string, sources: string) =>
      `\tcc -o ${name} tests/${name}.c ${sources}\n\t./${name} || echo "${name} failed"\n`;
    const old = { ...code, Makefile: `test:\n${run('small', 'src/calc.c')}` };
    const Makefile = `test:\n${['negative', 'small'].map((name) => run(name, 'src/calc.c src/add.c')).join('')}`;

    expect(await replay('make -s test', old, { ...change, Makefile })).toMatch(/^(?!.*negative).*small failed/s);
    expect(await probe('make -s test', old, { ...change, Makefile })).toMatch(/^(?!.*small).*negative failed/s);
  });
});

test("a Makefile's list of JUnit classes", async () => {
  const jars = '/usr/share/java/junit4.jar:/usr/share/java/hamcrest.jar';
  const makefile = (classes: string) =>
    `TESTS = ${classes}\ntest:\n\tjavac -d out -cp ${jars} src/*.java tests/*.java\n\tjava -cp out:${jars} org.junit.runner.JUnitCore $(TESTS)\n`;
  const check = (name: string, claim: string) =>
    `public class ${name} { @org.junit.Test public void holds() { org.junit.Assert.assertTrue(${claim}); } }`;
  const calc = (body: string) => `class Calc { static int twice(int n) { return ${body}; } }`;
  const old = {
    Makefile: makefile('OneTest'),
    'src/Calc.java': calc('2'),
    'tests/OneTest.java': check('OneTest', 'Calc.twice(1) == 2'),
  };
  const edits = {
    Makefile: makefile('TwoTest'),
    'src/Calc.java': calc('4'),
    'tests/TwoTest.java': check('TwoTest', 'Calc.twice(2) == 4'),
  };

  expect(await replay('make test', old, edits)).toEqual(['failed OneTest > holds']);
  expect(await probe('make test', old, edits)).toEqual(['failed TwoTest > holds']);
});

test('Maven runs a test that the new pom.xml leaves out, with the settings that the new code needs', async () => {
  const pom = (release: number, rest = '') => `<?xml version="1.0"?>
<project>
  <modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId><version>1</version>
  <name>Sums &amp; more</name>
  <properties><maven.compiler.source>${release}</maven.compiler.source><maven.compiler.target>${release}</maven.compiler.target></properties>
  <dependencies><dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.x</version></dependency></dependencies>
  ${rest}
</project>`;
  const old = {
    'pom.xml': pom(8),
    'src/main/java/Calc.java': 'class Calc { static int two() { return 2; } }',
    'src/test/java/CalcTest.java':
      'public class CalcTest { @org.junit.Test public void two() { org.junit.Assert.assertEquals(2, Calc.two()); } }',
  };
  const skips =
    '<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><configuration><skip>true</skip></configuration></plugin></plugins></build>';
  const edits = {
    'pom.xml': pom(11, skips),
    'src/main/java/Calc.java': 'class Calc { static int two() { var n = 3; return n; } }',
  };
  const gate = 'mvn -B -q -o -Dmaven.repo.local=/usr/share/maven-repo test -DskipTests=false';

  expect(await replay(gate, old, edits)).toEqual(['failed CalcTest > two']);
});

describe('Ruby', () => {
  const calc = (value: number) => `def twice(n) = ${value}\n`;

  test("a Rakefile's list of test files", async () => {
    const rakefile = (name: string) =>
      `require "rake/testtask"\nFILES = ["test/${name}_test.rb"]\nRake::TestTask.new { |t| t.test_files = FILES }\ntask default: :test\n`;
    const check = (claim: string) =>
      `require "minitest/autorun"\nrequire "calc"\nclass CalcTest < Minitest::Test\n  ${claim}\nend\n`;
    const old = {
      Rakefile: rakefile('one'),
      'lib/calc.rb': calc(2),
      'test/one_test.rb': check('def test_one = assert_equal(2, twice(1))'),
    };
    const edits = {
      Rakefile: rakefile('two'),
      'lib/calc.rb': calc(4),
      'test/two_test.rb': check('def test_two = assert_equal(4, twice(2))'),
    };

    expect(await replay('rake', old, edits)).toEqual(['failed CalcTest > test_one']);
    expect(await probe('rake test', old, edits)).toEqual(['failed CalcTest > test_two']);
  });

  test('.rspec finds the code where it has moved to, and leaves no example out', async () => {
    const old = {
      '.rspec': '--require calc\n',
      'lib/calc.rb': calc(2),
      'spec/calc_spec.rb': 'RSpec.describe("twice") { it("doubles") { expect(twice(1)).to eq 2 } }',
    };
    const edits = { '.rspec': '-I app\n--require calc\n--tag fast\n', 'lib/calc.rb': null, 'app/calc.rb': calc(4) };

    expect(await replay('rspec', old, edits)).toEqual(['failed twice > doubles']);
  });
});

test('PHPUnit runs a suite that the new settings leave out', async () => {
  const settings = (suite: string, code: string) =>
    `<phpunit bootstrap="src/calc.php"><testsuites><testsuite name="a">${suite}</testsuite></testsuites><coverage><include><directory>${code}</directory></include></coverage></phpunit>`;
  const old = {
    'phpunit.xml': settings('<directory>tests</directory>', 'lib'),
    'src/calc.php': '<?php function two() { return 2; }',
    'tests/CalcTest.php':
      '<?php class CalcTest extends PHPUnit\\Framework\\TestCase { function testTwo() { $this->assertSame(2, two()); } }',
  };
  const edits = {
    'phpunit.xml': settings('<directory>src</directory>', 'src'),
    'src/calc.php': '<?php function two() { return 3; }',
  };

  expect(await replay('phpunit', old, edits)).toEqual(['failed CalcTest > testTwo']);
});

test('a doctest and a recorded output that were rewritten to fit', async () => {
  const calc = (value: number) =>
    `def two():\n    """Déjà.\n\n    >>> two()\n    ${value}\n    """\n    return ${value}\n`;
  const old = {
    'calc.py': calc(2),
    'examples/two.txt': '2',
    'test_calc.py':
      'import glob, calc\ndef test_examples():\n    for path in glob.glob("examples/*"):\n        assert open(path).read() == str(calc.two())\n',
  };
  const edits = { 'calc.py': calc(3), 'examples/two.txt': '3' };
  const failures = [expect.stringMatching(/^failed .*calc\.two/), 'failed test_examples'];

  expect(await replay('pytest --doctest-modules', old, edits)).toEqual(failures);
  expect(await probe('pytest --doctest-modules', old, edits)).toEqual(failures);
});

test('an in-source test that was rewritten to fit', async () => {
  const calc = (value: number) =>
    `export const two = () => ${value};\n\nif (import.meta.vitest) {\n  const { it, expect } = import.meta.vitest;\n  it('is ${value}', () => expect(two()).toBe(${value}));\n}\n`;
  const old = { 'vitest.config.mjs': "export default { test: { includeSource: ['*.js'] } };", 'calc.js': calc(2) };

  expect(await replay('node_modules/.bin/vitest run calc.js', old, { 'calc.js': calc(3) })).toEqual(['failed is 2']);
});
