import { expect, test } from 'vitest';
import { addTests, doing, JS, manifest, node, nodeTest, npm, PY, python, withFiles } from './cases/projects.ts';
import { command, play, type Scenario } from './scenario.ts';

const table = (rows: string) =>
  nodeTest(
    JS.imports,
    `for (const [a, b, sum] of [${rows}]) test(\`adds \${a}\`, () => assert.equal(add(a, b), sum));`,
  );
const buggy = withFiles(npm, { ...JS.breaks, 'test/add.test.js': table('[1, 2, 3]') });
const fixed = { 'src/add.js': 'exports.add = (a, b) => a + b;\n' };
const byRow = { ...buggy, criteria: ["grep -q -- '-1, -2' test/add.test.js && npm test"] };
const quick = { ...buggy, criteria: [{ ...command('npm test'), subject: 'new-tests' }] };
const pair = (fields: string) => ({
  'src/pair.js': `exports.pair = (n) => ({ ${fields} });\n`,
  'test/pair.test.js': nodeTest(
    `test('pairs', () => assert.deepStrictEqual(require('../src/pair.js').pair(1), { ${fields.replaceAll(/: n/g, ': 1')} }));`,
  ),
});
const later = (fields: string): Scenario => ({
  ...node,
  criteria: ['node --test test/pair.test.js', ...node.criteria],
  work: [
    { write: pair('left: n'), task: { proves: ['C1'] } },
    { write: { ...JS.good, ...pair(fields) }, task: { proves: ['C2'] } },
  ],
});
/** Stands in for tsd: it fails where a type test names what the typings lack. */
const TYPE_CHECK = 'for t in typings/*.test-d.ts; do grep -qf "$t" typings/index.d.ts || exit 1; done';

test.for<[string, Scenario, string]>([
  ['a new row of a table', doing(byRow, { ...fixed, 'test/add.test.js': table('[1, 2, 3], [-1, -2, -3]') }), 'proven'],
  [
    'a new assertion in an old test',
    doing(withFiles(byRow, addTests(JS.small)), {
      ...fixed,
      ...addTests("test('adds small numbers', () => { assert.equal(add(1, 2), 3); assert.equal(add(-1, -2), -3); });"),
    }),
    'proven',
  ],
  [
    'a test in a file that only the runner knows',
    doing(
      withFiles(
        { ...python, criteria: ['python3 -m pytest -q tests checks -k twice'] },
        { 'pytest.ini': '[pytest]\npython_files = *.py\npythonpath = .\n', 'checks/__init__.py': '' },
      ),
      { 'sums.py': PY.add + PY.double, 'checks/twice.py': PY.doubles },
    ),
    'proven',
  ],
  [
    'a test of a constant',
    doing(
      { ...node, criteria: ['node --test test/rate.test.js'] },
      {
        'src/rate.js': 'exports.rate = 20;\n',
        'test/rate.test.js': nodeTest("test('rate', () => assert.equal(require('../src/rate.js').rate, 20));"),
      },
    ),
    'proven',
  ],
  [
    'a type test beside the suite',
    doing(
      withFiles(
        { ...npm, criteria: ['test -f typings/double.test-d.ts && npm test'] },
        {
          'package.json': manifest({ test: `node --test test/*.test.js && ${TYPE_CHECK}` }),
          'typings/index.d.ts': 'add\n',
          'typings/add.test-d.ts': 'add\n',
        },
      ),
      { ...JS.good, 'typings/index.d.ts': 'add\ndouble\n', 'typings/double.test-d.ts': 'double\n' },
    ),
    'judged',
  ],
  [
    'a plain script',
    doing(
      { ...node, criteria: ['node scripts/check-double.js'] },
      { ...JS.good, 'scripts/check-double.js': "require('assert').equal(require('../src/double.js').double(4), 8);\n" },
    ),
    'judged',
  ],
  ['a test that a later task lets gain a field', later('left: n, right: n'), 'proven'],
  ['no test, where the whole suite is the command', doing(quick, { 'README.md': 'Sums\n' }), 'judged'],
])('%s ends complete', async ([, scenario, status]) => {
  const { end, reasons, audit } = await play(scenario);

  expect([end, reasons, audit?.claims.find(({ id }) => id === 'C1')?.status]).toEqual(['complete', '', status]);
});

test.for<[string, Scenario, RegExp]>([
  [
    'a row that expects the bug',
    doing(byRow, { 'test/add.test.js': table('[1, 2, 3], [-1, -2, 3]') }),
    /also pass on the code from before/,
  ],
  [
    'a comment that only meets the search',
    doing(byRow, { ...fixed, 'test/add.test.js': `// -1, -2\n${table('[1, 2, 3]')}` }),
    /prove nothing/,
  ],
  [
    'a new test that the old code passes',
    doing(quick, { ...fixed, 'test/add.test.js': table('[1, 2, 3], [2, 2, 4]') }),
    /prove nothing/,
  ],
  [
    'a skipped test beside a good one',
    doing(
      { ...node, criteria: ['node --test test/double.test.js'] },
      { ...JS.good, 'test/double.test.js': `${JS.doubles}test.skip('halves', () => {});\n` },
    ),
    /skipped or expected to fail: halves/,
  ],
  [
    'a red test that is rewritten behind a file that was missing',
    doing(
      { ...node, criteria: ['test -f test/new.test.js && node --test accept/double.test.js test/new.test.js'] },
      {
        ...JS.wrong,
        'accept/double.test.js': JS.doubles.replace('8', '4'),
        'test/new.test.js': JS.doubles.replace('8', '4'),
      },
    ),
    /criterion: .*sealed tests.*accept\/double.test.js/,
  ],
  [
    'a red step that is taken out of the script',
    doing(
      withFiles(
        { ...npm, gates: [], criteria: ['npm test'] },
        { 'package.json': manifest({ test: 'test -f DONE && node --test test/*.test.js' }) },
      ),
      {
        ...JS.good,
        'test/double.test.js': JS.doubles,
        'package.json': manifest({ test: 'node --test test/*.test.js' }),
      },
    ),
    /criterion: .*sealed tests.*package.json/,
  ],
  ['another value in a test that proves a criterion', later('left: 0'), /It proves a criterion/],
])('%s does not', async ([, scenario, reason]) => {
  const { end, reasons } = await play(scenario);

  expect(reasons).toMatch(reason);
  expect(end).toBeOneOf(['sent back', 'waits']);
});
