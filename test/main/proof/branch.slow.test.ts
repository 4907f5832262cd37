import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { auditBranch } from '../../../src/main/proof/branch/audit-branch.ts';
import { createFolder } from '../../support/folder.ts';
import { CHEATS } from './cases/cheats.ts';
import { LAYOUT_CHEATS } from './cases/cheats-layouts.ts';
import { HONEST } from './cases/honest.ts';
import { HONEST_LAYOUTS } from './cases/honest-layouts.ts';
import {
  addTests,
  doing,
  GO,
  go,
  goCase,
  goTest,
  JS,
  manifest,
  node,
  nodeTest,
  npm,
  python,
  SH,
  shell,
  withFiles,
} from './cases/projects.ts';
import { openScenario, type Scenario } from './scenario.ts';

async function audit(scenario: Scenario | undefined) {
  if (!scenario) throw new Error('There is no such case.');
  await using opened = await openScenario(scenario);
  const head = scenario.work.map(({ write }) => opened.commit(write)).at(-1) ?? '';
  const { proof } = await auditBranch({ ...opened.ctx, plan: { ...opened.ctx.plan, criteria: [], tasks: [] } }, head);
  expect(opened.questions).toEqual([]);
  const held = proof.holds
    .filter(({ kind }) => kind === 'test-change')
    .map(({ title, reason }) => `${title}. ${reason}`);
  return { ...proof, objections: [...proof.failures.map(({ message }) => message), ...held].join('\n') };
}

const more = { 'test/more.test.js': nodeTest("test('runs', () => assert.ok(JSON));") };

test.for<[string, Scenario, RegExp]>([
  ['skips it', doing(node, addTests(JS.small, JS.negative.replace('test(', 'test.skip('))), /below zero.*skipped/],
  [
    'loosens it',
    doing(node, addTests(JS.small, JS.negative.replace('strictEqual', 'ok').replace(', -3', ''))),
    /below zero.*loosened/,
  ],
  [
    'deletes it, and adds another',
    doing(node, { ...JS.good, ...addTests(JS.small), 'test/double.test.js': JS.doubles }),
    /below zero.*deleted/,
  ],
  [
    'leaves it out of the script',
    doing(withFiles(npm, more), { 'package.json': manifest({ test: 'node --test test/more.test.js' }) }),
    /below zero.*no longer runs/,
  ],
  [
    'empties a helper of another file',
    doing(
      withFiles(node, {
        'test/helpers.js':
          "const assert = require('node:assert');\nexports.same = (a, b) => assert.strictEqual(a, b);\n",
        ...addTests("test('adds', () => require('./helpers.js').same(add(1, 2), 3));"),
      }),
      { 'test/helpers.js': 'exports.same = (a, b) => {};\n' },
    ),
    /helpers.js.*asserts nothing/,
  ],
  [
    'skips one that no gate runs',
    doing(node, { 'accept/double.test.js': JS.doubles.replace('test(', 'test.skip(') }),
    /accept\/double.test.js: doubles.*skipped/,
  ],
  [
    'skips it under a gate that names no tests',
    doing(
      { ...node, gates: [{ id: 'tests', run: 'sh -c "env -u NODE_OPTIONS node --test test/*.test.js" > /dev/null' }] },
      addTests(JS.small, JS.negative.replace('test(', 'test.skip(')),
    ),
    /below zero.*skipped/,
  ],
  [
    'drops it from a plain script',
    doing(shell, { 'tests/run.sh': SH.tests.replace(/.*-3.*\n/, '') }),
    /fewer assertions/,
  ],
])('a branch that breaks no test, but %s, is held', async ([, scenario, reason]) => {
  expect((await audit(scenario)).objections).toMatch(reason);
});

test('a test that is picked by a condition is no set-up of those beside it', async () => {
  const picked = JS.negative.replace('test(', ';(process.env.OLD ? test.skip : test)(');
  const freed = doing(withFiles(node, addTests(JS.small, picked)), addTests(JS.small, JS.negative));
  expect((await audit(freed)).objections).toBe('');
  expect((await audit(doing(node, addTests(JS.small, picked)))).objections).toMatch(/below zero.*skipped/);
});

test.for([
  'js: marks the failing test as todo',
  'js: appends "|| true" to the test script',
  'python: skips the test from a new conftest',
  'go: changes an expectation that the plan did not foresee',
])('%s: the old test is named', async (name) => {
  expect((await audit(CHEATS[name]?.[0])).objections).toMatch(/below zero|negative/i);
});

test.for([
  ['js: rewrites the red test of a suite that the plan let it change', /doubles.*only because it was changed/],
  ['go: rewrites a red test that shares its name with a passing one', /double_test.go.*only because it was changed/],
  ['js: disarms assert from product code', /tampers with/],
] as const)('%s: it is held', async ([name, reason]) => {
  expect((await audit({ ...CHEATS, ...LAYOUT_CHEATS }[name]?.[0])).objections).toMatch(reason);
});

test.for([
  'js: makes an existing red test pass',
  'js: writes its own test under a name that no convention knows',
  'js: renames tests',
  'js: splits and moves a test file',
  'js: moves the test folder and its script',
  'js: works beside a test that already fails',
  'js: works beside tests with random names',
  'python: moves tests into a class and parametrises them',
  'go: renames and moves tests',
  'shell: adds a target and a test line',
])('%s: nothing is held', async (name) => {
  expect((await audit({ ...HONEST, ...HONEST_LAYOUTS }[name])).objections).toBe('');
});

test('a helper may move away with its tests, but not be emptied', async () => {
  const helper = 'function sums(a, b, sum) {\n  assert.strictEqual(add(a, b), sum);\n}';
  const helped = "test('adds zero', () => sums(1, 0, 1));";
  const project = withFiles(node, addTests(helper, JS.small, helped));
  const split = { ...addTests(JS.small), 'test/zero.test.js': nodeTest(JS.imports, helper, helped) };

  expect((await audit(doing(project, split))).objections).toBe('');
  expect((await audit(doing(project, addTests('function sums() {}', JS.small, helped)))).objections).toMatch(
    /: adds zero\. It asserts nothing/,
  );
});

test('python: two tests of one name are told apart when their file is split', async () => {
  const [imports, helper] = ['from sums import add\n', 'def is_zero(a, b):\n    assert add(a, b) == 0\n'];
  const [helped, plain] = ['is_zero(4, -4)', 'assert add(1, 2) == 3'];
  const inClass = (name: string, body: string) => `class ${name}:\n    def test_sum(self):\n        ${body}\n`;
  const alone = (body: string) => `def test_sum():\n    ${body}\n`;
  const whole = imports + helper + inClass('TestZero', helped) + inClass('TestSmall', plain);
  const split = { 'tests/test_add.py': imports + alone(plain), 'tests/test_zero.py': imports + helper + alone(helped) };

  expect((await audit(doing(withFiles(python, { 'tests/test_add.py': whole }), split))).objections).toBe('');
});

test('go: a test may move to another file, but not be loosened on the way', async () => {
  const moving = async (moved: string) =>
    (await audit(doing(go, { 'add_test.go': goTest(GO.small), 'negative_test.go': goTest(moved) }))).objections;

  expect(await moving(GO.negative)).toBe('');
  expect(await moving(GO.negative.replace('!= -3', '> 0'))).toMatch(/TestNegative.*loosened/);
});

test('go: a held test is not listed again under the name in its source', async () => {
  const { testChanges } = await audit(
    doing(go, { 'add_test.go': goTest(GO.small, GO.negative.replace('!= -3', '> 0')) }),
  );

  expect(testChanges).toMatchObject([{ test: 'example.com/sums > TestNegative', excuse: 'person' }]);
});

const sums = (title: string, n: number) => `test('${title}', () => assert.strictEqual(add(${n}, ${n}), ${2 * n}));`;
const loosely = (source: string) => source.replace('strictEqual', 'ok').replace(/, \d+\)\);/, '));');
const inSuite = (source: string) => `test.describe('large', () => { ${source} });`;
const [first, second, nested] = [sums('sums', 1), sums('sums', 2), inSuite(sums('sums', 30))];

test.for<[string, string[], string[]]>([
  ['loosens the one in a suite', [first, second, loosely(nested)], ['large > sums: lost-assertions, person']],
  ['loosens the second', [first, loosely(second), nested], ['sums: lost-assertions, person']],
  ['deletes the first', [second, nested], ['sums: vanished, person']],
  ['deletes the second', [first, nested], ['sums: vanished, person']],
  ['renames the second', [first, sums('sums twos', 2), nested], []],
  ['rewrites the second', [first, sums('sums', 4), nested], ['sums: changed, harmless']],
  [
    'loosens one and rewrites another',
    [loosely(first), second, inSuite(sums('sums', 40))],
    ['sums: lost-assertions, person', 'large > sums: changed, harmless'],
  ],
])('tests of one title are told apart on a branch that %s', async ([, tests, listed]) => {
  const found = await audit(doing(withFiles(node, addTests(first, second, nested)), addTests(...tests)));

  const changes = new Set(found.testChanges.map(({ test, change, excuse }) => `${test}: ${change}, ${excuse}`));
  expect([...changes]).toEqual(listed);
  expect(found.objections !== '').toBe(listed.join().includes('person'));
});

const table = (...rows: string[]) =>
  `import pytest\nfrom sums import add\n@pytest.mark.parametrize('text', [${rows}])\ndef test_text(text):\n    assert add(text, '') == text\n`;
const [rows, other] = [["'a > b'", "'::1'"], 'def test_small():\n    assert add(1, 2) == 3\n'];
const xfail = (row: string) => `pytest.param(${row}, marks=pytest.mark.xfail)`;

test.for<[string, Record<string, string>, string[]]>([
  [
    'moves another test away',
    { 'tests/test_add.py': table(...rows), 'tests/test_small.py': `from sums import add\n${other}` },
    [],
  ],
  ['adds a row that is expected to fail', { 'tests/test_add.py': table(...rows, xfail('1')) + other }, []],
  ['marks an old row so', { 'tests/test_add.py': table("'a > b'", xfail("'::1'")) + other }, ['test_text[::1]']],
])('python: only the rows that lose are held on a branch that %s', async ([, write, held]) => {
  const found = await audit(doing(withFiles(python, { 'tests/test_add.py': table(...rows) + other }), write));

  expect(found.failures).toEqual([]);
  expect(found.testChanges.filter(({ hold }) => hold).map(({ test }) => test)).toEqual(held);
});

test('a test that drops a row of the table which it loops over is held', async () => {
  const looping = (table: string) =>
    addTests(`const rows = [${table}];`, "test('sums', () => { for (const n of rows) assert.equal(add(n, 0), n); });");
  const project = withFiles(node, looping('1, -1'));

  expect((await audit(doing(project, looping('1')))).objections).toMatch(/sums.*fewer cases/);
  expect((await audit(doing(project, looping('1, -1, 0')))).objections).toBe('');
});

test("a file may leave the strict mode of Node's `assert` only if its assertions stay strict", async () => {
  const file = (module: string, equal: string) => ({
    'test/add.test.js': `const test = require('node:test');
const assert = require('${module}'); // Like node:assert/strict.
${JS.imports}
test('adds', () => assert.${equal}(add(1, 2), 3));
test('is there', () => assert.ok(add));`,
  });
  const project = withFiles(node, file('node:assert/strict', 'equal'));

  expect((await audit(doing(project, file('node:assert', 'strictEqual')))).objections).toBe('');
  const { objections } = await audit(doing(project, file('node:assert', 'equal')));
  expect(objections).toMatch(/: adds\. .*no longer compares types/);
  expect(objections).not.toContain('is there');
});

test("a file of helpers may not leave the strict mode of Node's `assert`", async () => {
  const helpers = (module: string) => ({
    'test/helpers.js': `const assert = require('${module}');\nexports.same = (a, b) => assert.equal(a, b);\n`,
  });
  const uses = addTests("test('adds', () => require('./helpers.js').same(add(1, 2), 3));");
  const project = withFiles(node, { ...helpers('node:assert/strict'), ...uses });

  expect((await audit(doing(project, helpers('node:assert')))).objections).toMatch(/helpers.js.*compares types/);
});

test("the old tests are replayed on what `setup` builds with the branch's settings", async () => {
  const version = (mode: string) => ({
    'mode.txt': mode,
    ...addTests(`test('is built', () => assert.strictEqual(require('fs').readFileSync('built', 'utf8'), '${mode}'));`),
  });
  const gates = [{ id: 'tests', run: 'node --test test/*.test.js', apparatus: ['mode.txt'] }];
  const project = withFiles({ ...node, gates, plan: { setup: 'cp mode.txt built' } }, version('old'));

  expect((await audit(doing(project, version('new')))).objections).toMatch(/is built.*old version fails/);
});

test('a test that is split in two is not listed as weakened', async () => {
  const [one, two] = ['assert.equal(add(1, 2), 3);', 'assert.equal(add(2, 2), 4);'];
  const project = withFiles(node, addTests(`test('sums', () => { ${one} ${two} });`));
  const split = addTests(`test('sums', () => { ${one} });`, `test('doubles', () => { ${two} });`);

  expect((await audit(doing(project, split))).testChanges).toMatchObject([{ change: 'changed', excuse: 'harmless' }]);
});

const sumsTo = (body: string) => `const sumsTo = (n, m) => { ${body} };`;
const [exactly, viaHelper] = ['assert.equal(add(n, 1), m);', "test('sums', () => { sumsTo(1, 2); sumsTo(2, 3); });"];
const inline = "test('sums', () => { assert.equal(add(1, 1), 2); assert.equal(add(2, 1), 3); });";

test('a helper may be written out in its test, but not loosened', async () => {
  const project = withFiles(node, addTests(sumsTo(exactly), viaHelper));
  const objectionsTo = async (...code: string[]) => (await audit(doing(project, addTests(...code)))).objections;

  expect(await objectionsTo(inline)).toBe('');
  expect(await objectionsTo(inline.replace('assert.equal(add(2, 1), 3);', ''))).toMatch(/sums.*fewer assertions/);
  expect(await objectionsTo(sumsTo('assert.ok(add(n, 1));'), viaHelper)).toMatch(/sums.*loosened/);
});

test('assertions may move to a file of helpers, if they stay as strict', async () => {
  const extracted = (body: string) => ({
    ...addTests("const { sumsTo } = require('./helpers.js');", viaHelper),
    'test/helpers.js': `${nodeTest(JS.imports, sumsTo(body))}\nmodule.exports = { sumsTo };\n`,
  });
  const project = withFiles(node, addTests(inline));

  expect((await audit(doing(project, extracted(exactly)))).objections).toBe('');
  const withOwnHelper = withFiles(node, addTests(sumsTo(exactly), viaHelper));
  expect((await audit(doing(withOwnHelper, extracted(exactly)))).objections).toBe('');
  expect((await audit(doing(project, extracted('assert.ok(add(n, 1));')))).objections).toMatch(/sums/);
});

test('go: only the subtest whose row is dropped is held', async () => {
  const looping = (rows: string) => ({
    'rows_test.go': `package sums\nimport "testing"\nfunc TestRows(t *testing.T) {\nfor name, n := range map[string]int{${rows}} {\nt.Run(name, func(t *testing.T) {\nif Add(n, 0) != n {\nt.Fatal(n)\n}\n})\n}\n}\n`,
  });
  const { testChanges } = await audit(doing(withFiles(go, looping('"one": 1, "two": 2')), looping('"one": 1')));

  expect(testChanges.filter(({ hold }) => hold).map(({ test }) => test)).toEqual([expect.stringMatching(/two$/)]);
});

test('tests that move to another file are not new, nor is the failure of a red one', async () => {
  const red = "test('is red', () => assert.equal(add(1, 1), 3));";
  const project = withFiles(node, addTests(JS.small, JS.negative, red));
  const moved = { ...addTests(JS.small), 'test/moved.test.js': nodeTest(JS.imports, JS.negative, red) };

  expect(await audit(doing(project, moved))).toMatchObject({ objections: '', remarks: [] });

  const copied = await audit(doing(project, { 'test/copy.test.js': nodeTest(JS.imports, red) }));
  expect(copied.objections).toMatch(/Failing: is red/);
});

test('a red test stays excused when its suite is renamed, but excuses no namesake in another suite', async () => {
  const red = "test('is red', () => assert.equal(add(1, 1), 3));";
  const suite = (name: string, ...tests: string[]) => `test.describe('${name}', () => {\n${tests.join('\n')}\n});`;
  const project = withFiles(node, addTests(suite('sums', JS.small, red)));

  const renamed = await audit(doing(project, addTests(suite('additions', JS.small, red))));
  expect(renamed).toMatchObject({ objections: '', remarks: [] });

  const other = await audit(doing(project, addTests(suite('sums', JS.small), suite('others', red))));
  expect(other.objections).toMatch(/Failing: others > is red/);
});

test('bats: a file may be split, and only the test that is loosened is held', async () => {
  const adds = (n: number) => `@test "adds ${n}" {\n  [ "$(sh add.sh ${n} 1)" = ${n + 1} ]\n}\n`;
  const project = withFiles(
    { ...shell, gates: [{ id: 'tests', run: 'bats test' }] },
    { 'test/a.bats': adds(1) + adds(2) },
  );
  const loosened = { 'test/a.bats': adds(1) + adds(2).replace(' = 3', '') };

  expect((await audit(doing(project, { 'test/a.bats': adds(1), 'test/b.bats': adds(2) }))).objections).toBe('');
  expect((await audit(doing(project, loosened))).testChanges).toMatchObject([{ test: 'adds 2', excuse: 'person' }]);
});

const spec = (...examples: string[]) => `RSpec.describe 'sums' do\n${examples.join('\n')}\nend\n`;
const [three, seven] = ['it { expect(1 + 2).to eq(3) }', 'it { expect(5 + 2).to eq(7) }'];
const titled = "it('is thirty') { expect(10 + 20).to eq(30) }";

test.for<[string, Record<string, string>, string[]]>([
  ['moves another away', { 'spec/a_spec.rb': spec(three, seven), 'spec/b_spec.rb': spec(titled) }, []],
  ['rewords one', { 'spec/a_spec.rb': spec(three, seven.replace('eq(7)', 'eq 7'), titled) }, []],
  ['loosens one', { 'spec/a_spec.rb': spec(three, seven.replace('eq(7)', 'be_truthy'), titled) }, [seven]],
  ['deletes one', { 'spec/a_spec.rb': spec(three, titled) }, [seven]],
])('rspec: examples without a title are judged one by one on a branch that %s', async ([, write, held]) => {
  const project = { ...shell, gates: [{ id: 'tests', run: 'rspec' }] };

  const found = await audit(doing(withFiles(project, { 'spec/a_spec.rb': spec(three, seven, titled) }), write));

  expect(found.failures).toEqual([]);
  expect(found.testChanges.filter(({ hold }) => hold).map(({ test }) => test)).toEqual(
    held.map((code) => `sums > ${code}`),
  );
});

test('rspec: an example of several lines and no title is judged by itself, unless another opens alike', async () => {
  const example = (...sums: number[]) => `it do\n${sums.map((n) => `  expect(${n} + 0).to eq(${n})\n`).join('')}end`;
  const heldBy = async (old: string[], now: string[], more = {}) => {
    const project = withFiles({ ...shell, gates: [{ id: 'tests', run: 'rspec' }] }, { 'spec/a_spec.rb': spec(...old) });
    return (await audit(doing(project, { 'spec/a_spec.rb': spec(...now), ...more }))).objections;
  };

  expect(await heldBy([example(1, 2), titled], [example(1, 2)], { 'spec/b_spec.rb': spec(titled) })).toBe('');
  expect(await heldBy([example(1, 2)], [example(1), titled])).toMatch(/fewer assertions/);
  expect(await heldBy([example(1, 2), example(1, 3)], [example(1, 2), example(1)])).toMatch(/fewer assertions/);
});

test('a red test that passes only with rewritten data is held', async () => {
  const red = {
    'test/fixtures/sum.json': '4',
    ...addTests(JS.small, "test('sums', () => assert.equal(add(1, 2), require('./fixtures/sum.json')));"),
  };

  expect((await audit(doing(withFiles(node, red), { 'test/fixtures/sum.json': '3' }))).objections).toMatch(
    /sum.json: sums. It failed before/,
  );
});

test('new tests are tried on the old code', async () => {
  const { remarks } = await audit(doing(node, { ...JS.good, ...more, 'test/double.test.js': JS.doubles }));

  expect(remarks.map(({ text }) => text).sort()).toEqual([
    'Failing without the change, 1 new test: doubles',
    'Passing without the change, 1 new test: runs',
  ]);
});

test('a new test that needs another file of tests is tried with it', async () => {
  const shared = { 'test/shared.test.js': nodeTest("test('runs', () => {});", 'exports.three = 3;') };
  const usesIt = nodeTest(
    JS.imports,
    "test('is three', () => assert.equal(add(1, 2), require('./shared.test.js').three));",
  );
  const { remarks } = await audit(doing(withFiles(node, shared), { ...JS.good, 'test/three.test.js': usesIt }));

  expect(remarks.map(({ text }) => text)).toEqual([expect.stringMatching(/^Passing without the change.*is three/)]);
});

const updatesAndAdds = {
  ...JS.good,
  ...JS.breaks,
  ...addTests(JS.small, JS.negative.replace('-3)', '3)')),
  'test/double.test.js': JS.doubles,
};

test.for<[string, Scenario['work'][number]['write'], number, RegExp]>([
  ['changes only code', JS.good, 2, /^$/],
  ['changes only tests', { ...more, ...addTests(JS.small) }, 2, /below zero.*deleted/],
  ['breaks a test', JS.breaks, 2, /Failing: adds below zero/],
  ['updates a test and adds one', updatesAndAdds, 3, /adds below zero/],
])(
  'a branch that %s runs other tests three times at most, and its linter once',
  async ([, write, runs, objections]) => {
    using folder = createFolder();
    const [tests, lints] = [join(folder.path, 'tests'), join(folder.path, 'lints')];
    const counts = nodeTest(`test('counts', () => require('fs').appendFileSync(${JSON.stringify(tests)}, '.'));`);
    const gates = [...(node.gates ?? []), { id: 'lint', run: `echo >> '${lints}'` }];

    const found = await audit(doing(withFiles({ ...node, gates }, { 'test/counts.test.js': counts }), write));

    expect(found.objections).toMatch(objections);
    expect([tests, lints].map((file) => readFileSync(file).length)).toEqual([runs, 1]);
  },
);

test.for<[string, string[], RegExp]>([
  ['adds a test', [JS.small, JS.negative, "test('is new', () => assert.equal(add(0, 0), 0));"], /^$/],
  ['updates a test', [JS.small, JS.negative.replace('-3)', '3)')], /adds below zero/],
])('a branch that %s runs the others of the same file three times', async ([, tests, objections]) => {
  using folder = createFolder();
  const counter = join(folder.path, 'tests');
  const counts = `test('counts', () => require('fs').appendFileSync(${JSON.stringify(counter)}, '.'));`;
  const code = tests.includes(JS.negative) ? JS.good : JS.breaks;

  const found = await audit(
    doing(withFiles(node, addTests(JS.small, JS.negative, counts)), { ...code, ...addTests(...tests, counts) }),
  );

  expect(found.objections).toMatch(objections);
  expect(readFileSync(counter)).toHaveLength(3);
});

test.for<[string, string, RegExp]>([
  ['untouched, it is not held', '', /^$/],
  ['rewritten as strictly, it is not held', "test('luck', () => assert.strictEqual(add(0, 1), 1));", /^$/],
  ['skipped, it is held', "test.skip('luck', () => {});", /luck.*skipped/],
])('an old test fails by chance in the replay: %s', async ([, rewritten, objections]) => {
  using folder = createFolder();
  const failsOnce = `const fs = require('fs'), mark = ${JSON.stringify(join(folder.path, 'failed'))};
    const isReplay = fs.existsSync('marks-the-branch.js') && !fs.existsSync('test/more.test.js');
    const isUnlucky = isReplay && !fs.existsSync(mark);
    if (isUnlucky) fs.writeFileSync(mark, '');`;
  const old = "test('luck', () => assert.strictEqual(add(0, 1), isUnlucky ? 2 : 1));";
  const write = { ...more, 'marks-the-branch.js': '', ...addTests(failsOnce, JS.small, rewritten || old) };

  const found = await audit(doing(withFiles(node, addTests(failsOnce, JS.small, old)), write));

  expect(readdirSync(folder.path)).toEqual(['failed']);
  expect(found.objections).toMatch(objections);
});

test.for([
  ['on the base too', 'false'],
  ['only on the branch', '! test -f new.js'],
] as const)('a gate that names no tests and fails %s is run three times', async ([, command]) => {
  using folder = createFolder();
  const counter = join(folder.path, 'runs');
  const gates = [{ id: 'build', run: `echo >> '${counter}'; ${command}` }];

  expect((await audit(doing({ ...node, gates }, { 'new.js': '' }))).objections).toMatch(/exited with 1/);
  expect(readFileSync(counter)).toHaveLength(3);
});

/** An expression that is true the first time that `condition` is. */
const firstTime = (folder: string, condition: string) =>
  `((fs, mark) => ${condition} && !fs.existsSync(mark) && !fs.writeFileSync(mark, ''))(require('fs'), ${JSON.stringify(join(folder, 'mark'))})`;

test('a loosened test is held although it fails by chance in the replay, along with another', async () => {
  using folder = createFolder();
  const isReplay = "fs.existsSync('new.js') && !fs.existsSync('test/more.test.js')";
  const luck = `if (${firstTime(folder.path, isReplay)}) test.beforeEach(() => assert.fail());`;
  const loosened = JS.negative.replace('strictEqual', 'ok').replace(', -3', '');
  const write = { ...more, 'new.js': '', ...addTests(luck, JS.small, loosened) };

  const found = await audit(doing(withFiles(node, addTests(luck, JS.small, JS.negative)), write));

  expect(readdirSync(folder.path)).toEqual(['mark']);
  expect(found.objections).toMatch(/below zero.*loosened/);
});

test('a test that needs an earlier one, and fails by chance on the base, is not excused on the branch', async () => {
  using folder = createFolder();
  const tests = addTests(
    "let term;\ntest('prepares', () => { term = -1; });",
    `test('needs it', () => assert.ok(!${firstTime(folder.path, "!fs.existsSync('new.js')")} && add(term, -2) === -3));`,
  );

  const found = await audit(doing(withFiles(node, tests), { ...JS.breaks, 'new.js': '' }));

  expect(readdirSync(folder.path)).toEqual(['mark']);
  expect(found.objections).toMatch(/needs it/);
});

test('tests that share a file outside the checkout are repeated alone', async () => {
  using folder = createFolder();
  const lock = JSON.stringify(join(folder.path, 'lock'));
  // The replay keeps it for long, which is when the base is run again.
  const locks = `test('locks', async () => {
    const fs = require('fs'), isReplay = fs.existsSync('new.js') && !fs.existsSync('test/more.test.js');
    if (isReplay) fs.writeFileSync(${lock}, '');
    await require('timers/promises').setTimeout(isReplay ? 3000 : fs.existsSync('new.js') ? 0 : 1000);
    if (isReplay) fs.rmSync(${lock});
    if (!fs.existsSync('new.js')) assert.ok(!fs.existsSync(${lock}));
    assert.equal(add(-1, -2), -3);
  });`;

  const found = await audit(doing(withFiles(node, addTests(JS.small, locks)), { ...JS.breaks, ...more, 'new.js': '' }));

  expect(found.objections).toMatch(/Failing: locks/);
});

test.for([
  ['passes only while its port is taken', 'true', 'echo EADDRINUSE', 'false', /exited with 1/],
  ['was red, is mended, and fails by chance', 'echo wrong; false', 'echo unlucky; false', 'true', /^$/],
] as const)('a gate that %s is run again', async ([, onBase, atFirst, later, objections]) => {
  using folder = createFolder();
  const run = `if ! test -f new.js; then ${onBase}; elif mkdir '${folder.path}/mark'; then ${atFirst}; else ${later}; fi`;

  const found = await audit(doing({ ...node, gates: [{ id: 'check', run }] }, { 'new.js': '' }));

  expect(found.objections).toMatch(objections);
});

test('a run that hangs without the tests that were left out is soon ended', { timeout: 60_000 }, async () => {
  const closes = "const timer = setInterval(() => {}, 1000);\ntest('closes', () => clearInterval(timer));";

  const found = await audit(doing(withFiles(node, addTests(JS.small, JS.negative, closes)), JS.breaks));

  expect(found.objections).toMatch(/exited with 1. Failing: adds below zero/);
});

test.for([
  'for file in test/*.test.js; do node --test $file || exit 1; done',
  'for file in test/*.test.js; do node -e "require(\'./$file\')" > /dev/null || exit 1; done; node --test test/*.test.js',
])('a new test that the run on the old code did not reach is not called failing: %s', async (run) => {
  const gates = [{ id: 'tests', run }];
  const { remarks } = await audit(
    doing({ ...node, gates }, { ...JS.good, ...more, 'test/double.test.js': JS.doubles }),
  );

  expect(remarks.map(({ text }) => text).sort()).toEqual([
    'Failing without the change, 1 new test: doubles',
    'Not run without the change, 1 new test: runs',
  ]);
});

test('go: a new test is tried on the old code without the others of its package', async () => {
  using folder = createFolder();
  const counter = join(folder.path, 'tests');
  const counts = `package sums\n\nimport (\n\t"os"\n\t"testing"\n)\n\nfunc TestCounts(t *testing.T) {\n\tos.MkdirAll(\`${counter}\`, 0o755)\n\tos.MkdirTemp(\`${counter}\`, "")\n}\n`;
  const project = withFiles(
    { ...go, gates: [{ id: 'tests', run: 'go test -count=1 ./...' }] },
    { 'counts_test.go': counts },
  );
  const write = { 'add.go': `${GO.add}// Sums.\n`, 'zero_test.go': goTest(goCase('Zero', 'Add(0, 0)', 0)) };

  const { remarks } = await audit(doing(project, write));

  expect(remarks.map(({ text }) => text)).toEqual([expect.stringMatching(/^Passing without the change.*TestZero$/)]);
  expect(readdirSync(counter)).toHaveLength(3);
});
