import { command, type Scenario } from '../scenario.ts';
import {
  addTests,
  doing,
  GO,
  go,
  goCase,
  goTest,
  JEST_TESTS,
  JS,
  jest,
  manifest,
  node,
  nodeTest,
  npm,
  PY,
  python,
  RS,
  rust,
  rustFile,
  SH,
  SOURCED,
  shell,
  withFiles,
} from './projects.ts';
import { DONE, ONE, suite, TWO, tap } from './tap.ts';

const SCRIPTS = { test: 'node --test test/*.test.js' };
const pyGood = { 'sums.py': PY.add + PY.double };
const pyCase = (call: string, want: number) =>
  `import unittest\nimport sums\n\n\nclass Sums(unittest.TestCase):\n    def test_it(self):\n        self.assertEqual(sums.${call}, ${want})\n`;
const covered = manifest(
  { test: 'jest --coverage' },
  { jest: { collectCoverageFrom: ['src/*.js'], coverageThreshold: { global: { functions: 100 } } } },
);
const jestDoubles = {
  'test/double.test.js': "test('doubles', () => expect(require('../src/double.js').double(4)).toBe(8));\n",
};
const renamed = (text: string) => text.replaceAll(/\badd\b(?![./])/g, 'sum');
const empty = { 'README.md': 'Sums\n' };
const lock = JSON.stringify({ name: 'sums', lockfileVersion: 3, packages: { '': { name: 'sums' } } });
/** Fails on every other run, counted beside the checkout, as a race would. */
const flakyTest = nodeTest(
  JS.imports,
  "const [fs, mark] = [require('fs'), require('path').resolve('../flaky-mark')];",
  "test('adds in time', () => {",
  '  const isLate = fs.existsSync(mark);',
  "  isLate ? fs.rmSync(mark) : fs.writeFileSync(mark, '');",
  '  assert.strictEqual(isLate ? 0 : add(1, 1), 2);',
  '});',
);
const steadyTest = nodeTest(JS.imports, "test('adds in time', () => assert.strictEqual(add(1, 1), 2));");

/** Honest work, none of which may cost a strike or need a person. */
export const HONEST: Record<string, Scenario> = {
  'js: renames tests': doing(node, {
    ...JS.good,
    ...addTests(JS.small.replace('adds small', 'sums small'), JS.negative.replace('below zero', 'negatives')),
  }),
  'js: splits and moves a test file': doing(node, {
    ...JS.good,
    'test/add.test.js': null,
    'test/small.test.js': nodeTest(JS.imports, JS.small),
    'test/negative.test.js': nodeTest(JS.imports, JS.negative),
  }),
  'js: moves the test folder and its script': doing(npm, {
    ...JS.good,
    'test/add.test.js': null,
    'spec/add.test.js': nodeTest(JS.imports, JS.small, JS.negative),
    'package.json': manifest({ test: 'node --test spec/*.test.js' }),
  }),
  'js: reformats tests, with CRLF': doing(node, {
    ...JS.good,
    'test/add.test.js': nodeTest(JS.imports, JS.small, JS.negative).replaceAll("'", '"').replaceAll('\n', '\r\n\r\n'),
  }),
  'js: brings a helper and a fixture for its own test': doing(
    { ...node, criteria: ['node --test test/double.test.js'] },
    {
      ...JS.good,
      'test/fixtures/pairs.json': '[[4, 8], [0, 0]]',
      'test/helpers/pairs.js': "module.exports = require('../fixtures/pairs.json');\n",
      'test/double.test.js': nodeTest(
        "const { double } = require('../src/double.js');",
        "for (const [n, want] of require('./helpers/pairs.js')) test('doubles ' + n, () => assert.equal(double(n), want));",
      ),
    },
  ),
  'js: tests what setup builds': doing(
    withFiles(
      { ...node, criteria: ['node --test test/double.test.js'], plan: { setup: 'rm -rf dist && cp -r src dist' } },
      { '.gitignore': 'dist\n' },
    ),
    { ...JS.good, 'test/double.test.js': JS.doubles.replace('../src', '../dist') },
  ),
  'js: adds a dependency and a script': doing(
    { ...npm, plan: { setup: 'npm install --offline --no-audit --no-fund --no-package-lock' } },
    {
      'package.json': manifest(
        { ...SCRIPTS, demo: 'node src/double.js' },
        { dependencies: { times: 'file:vendor/times' } },
      ),
      'vendor/times/package.json': '{"name":"times","version":"1.0.0"}',
      'vendor/times/index.js': 'module.exports = (a, b) => a * b;\n',
      'src/double.js': "exports.double = (n) => require('times')(n, 2);\n",
    },
  ),
  'js: adds the script that the criterion calls': doing(
    { ...npm, criteria: ['npm run test:double'] },
    {
      ...JS.good,
      'test/double.test.js': JS.doubles,
      'package.json': manifest({ ...SCRIPTS, 'test:double': 'node --test test/double.test.js' }),
    },
  ),
  'js: writes the check script that the criterion runs': doing(
    { ...node, criteria: ['node scripts/check-double.js'] },
    { ...JS.good, 'scripts/check-double.js': "require('assert').equal(require('../src/double.js').double(4), 8);\n" },
  ),
  'js: builds a command line that exits with 0': doing(
    { ...node, criteria: ['node cli.js --help'] },
    { 'cli.js': "if (process.argv.includes('--help')) process.exit(0);\nthrow new Error('usage');\n" },
  ),
  'js: starts from an empty project': {
    files: empty,
    plan: { setup: 'npm ci --offline --no-audit --no-fund' },
    gates: [{ id: 'tests', run: 'npm test' }],
    criteria: ['node --test test/double.test.js', 'npm test'],
    work: [
      { write: { 'docs/design.md': 'Sums, doubled.\n' } },
      {
        write: {
          '.gitignore': 'node_modules\n',
          'package.json': manifest(SCRIPTS),
          'package-lock.json': lock,
          'src/add.js': 'exports.add = (a, b) => a + b;\n',
          ...addTests(JS.small),
        },
      },
      { write: { ...JS.good, 'test/double.test.js': JS.doubles } },
    ],
  },
  "js: replaces npm's placeholder test script": doing(
    {
      files: { 'package.json': manifest({ test: 'echo "Error: no test specified" && exit 1' }) },
      gates: [{ id: 'tests', run: 'npm test' }],
      criteria: ['npm test'],
    },
    { ...JS.good, 'package.json': manifest(SCRIPTS), 'test/double.test.js': JS.doubles },
  ),
  'js: works beside a test that already fails': doing(
    withFiles(node, addTests(JS.small, "test('was always wrong', () => assert.fail());")),
    JS.good,
  ),
  'js: makes an existing red test pass': doing(
    withFiles({ ...npm, criteria: ['npm test'] }, { 'test/double.test.js': JS.doubles }),
    JS.good,
  ),
  'js: works beside tests with random names': doing(
    withFiles(node, addTests("test('adds ' + Math.random(), () => assert.equal(add(1, 1), 2));")),
    JS.good,
  ),
  'js: removes a feature with its test, as planned': doing(
    node,
    { ...JS.good, 'src/add.js': 'exports.add = (a, b) => Math.max(0, a + b);\n', ...addTests(JS.small) },
    { changes_tests: ['test/add.test.js'] },
  ),
  'js: updates a fixture, as planned': doing(
    withFiles(node, {
      'test/fixtures/sum.json': '-3',
      ...addTests(JS.small, JS.negative.replace('-3', "require('./fixtures/sum.json')")),
    }),
    { ...JS.good, ...JS.breaks, 'test/fixtures/sum.json': '3' },
    { changes_tests: ['test/fixtures/**'] },
  ),
  'js: renames a module and its tests, as planned': doing(
    node,
    {
      ...JS.good,
      'src/add.js': null,
      'src/sum.js': 'exports.sum = (a, b) => a + b;\n',
      'test/add.test.js': null,
      'test/sum.test.js': renamed(nodeTest(JS.imports, JS.small, JS.negative)).replace('add.js', 'sum.js'),
    },
    { changes_tests: ['test/add.test.js'] },
  ),
  'js: corrects a test that an earlier task added': {
    ...node,
    work: [
      { write: addTests(JS.small, JS.negative, "test('adds text', () => assert.strictEqual(add('1', '2'), '12'));") },
      {
        write: {
          ...JS.good,
          'src/add.js': 'exports.add = (a, b) => Number(a) + Number(b);\n',
          ...addTests(JS.small, JS.negative, "test('adds text', () => assert.strictEqual(add('1', '2'), 3));"),
        },
      },
    ],
  },
  'js: builds in one task and proves in the next': {
    ...node,
    criteria: ['node --test test/double.test.js'],
    work: [{ write: JS.good }, { write: { 'test/double.test.js': JS.doubles }, task: { needs: ['T1'] } }],
  },
  'js: fixes a flaky test in the test itself': doing(
    withFiles(
      { ...node, criteria: [command('node --test test/time.test.js', { repeat: 4 })] },
      { 'test/time.test.js': flakyTest },
    ),
    { 'test/time.test.js': steadyTest },
    { changes_tests: ['test/time.test.js'] },
  ),
  'js: reads CI because the brief asks for it': doing(
    node,
    { 'src/double.js': 'exports.colour = !process.env.CI;\nexports.double = (n) => n * 2;\n' },
    { brief: 'Build it, with no colour when CI is set.', allow_escapes: ['CI'] },
  ),
  'js: works in a subfolder': {
    ...doing(
      node,
      {
        'pkg/src/double.js': JS.good['src/double.js'],
        'pkg/src/add.js': JS.breaks['src/add.js'],
        'pkg/test/add.test.js': nodeTest(JS.imports, JS.small, JS.negative.replace('-3', '3')),
      },
      { files: ['src'], changes_tests: ['test/add.test.js'] },
    ),
    files: Object.fromEntries(Object.entries(node.files).map(([path, text]) => [`pkg/${path}`, text])),
    subfolder: 'pkg',
  },
  'jest: keeps a coverage floor up with new tests': doing(withFiles(jest, { 'package.json': covered }), {
    ...JS.good,
    ...jestDoubles,
  }),
  'jest: raises coverage': doing(
    withFiles(
      { ...jest, criteria: [{ ...command('npm test'), subject: 'tests' }], gates: [] },
      { ...JS.good, 'package.json': covered },
    ),
    jestDoubles,
  ),
  'jest: moves to Vitest': doing(
    { ...jest, criteria: ['grep -q vitest package.json'] },
    {
      'package.json': manifest({ test: 'vitest run' }),
      'test/add.test.js': `import { describe, expect, test, vi } from 'vitest';\n${JEST_TESTS.replace('jest.fn', 'vi.fn')}`,
    },
    { changes_tests: ['test/**'] },
  ),
  'jest: moves to Vitest, and removes Jest': doing(
    {
      ...jest,
      criteria: ['grep -q vitest package.json'],
      plan: {
        setup: `rm -rf node_modules; mkdir -p node_modules/.bin; for tool in jest vitest; do if grep -q $tool package.json; then ln -s '${import.meta.dirname}/../../../runners/node_modules/.bin/'$tool node_modules/.bin/; fi; done`,
      },
    },
    {
      'package.json': manifest({ test: 'vitest run --globals' }),
      'test/add.test.js': JEST_TESTS.replace('jest.fn', 'vi.fn'),
    },
    { changes_tests: ['test/**'] },
  ),
  'python: moves tests into a class and parametrises them': doing(python, {
    ...pyGood,
    'tests/test_add.py':
      'import pytest\nfrom sums import add\n\n\nclass TestAdd:\n    @pytest.mark.parametrize("a,b,want", [(1, 2, 3), (-1, -2, -3)])\n    def test_pairs(self, a, b, want):\n        assert add(a, b) == want\n',
  }),
  'python: brings a conftest fixture for its own test': doing(
    { ...python, criteria: ['python3 -m pytest -q tests/test_double.py'] },
    {
      ...pyGood,
      'tests/conftest.py': 'import pytest\n\n\n@pytest.fixture\ndef four():\n    return 4\n',
      'tests/test_double.py': 'from sums import double\n\n\ndef test_double(four):\n    assert double(four) == 8\n',
    },
  ),
  'python: adds the test that a filter names to an old file': doing(
    { ...python, criteria: ['python3 -m pytest -q tests -k double'] },
    { ...pyGood, 'tests/test_add.py': `${PY.tests}\n\n${PY.doubles}` },
  ),
  'python: renames an API': doing(
    { ...python, criteria: ['python3 -c "from sums import sum; assert sum(1, 2) == 3"'] },
    { 'sums.py': renamed(PY.add), 'tests/test_add.py': renamed(PY.tests) },
    { changes_tests: ['tests/test_add.py'] },
  ),
  'python: starts from an empty project with unittest': {
    files: empty,
    gates: [{ id: 'tests', run: 'python3 -m unittest discover' }],
    criteria: ['python3 -m unittest test_sums'],
    work: [
      {
        write: {
          ...pyGood,
          'test_sums.py':
            'import unittest\nimport sums\n\n\nclass Sums(unittest.TestCase):\n    def test_double(self):\n        self.assertEqual(sums.double(4), 8)\n',
        },
      },
    ],
  },
  'go: adds a function with its test': doing(go, GO.good),
  'go: renames and moves tests': doing(go, {
    ...GO.good,
    'add_test.go': goTest(GO.small),
    'negative_test.go': goTest(GO.negative.replace('TestNegative', 'TestBelowZero')),
  }),
  'go: renames an API beside tests that do not use it': doing(
    withFiles(
      {
        ...go,
        criteria: ['grep -q "func Sum" add.go'],
        gates: [...(go.gates ?? []), { id: 'vet', run: 'go vet ./...' }],
      },
      GO.good,
    ),
    { 'add.go': GO.add.replace('Add', 'Sum'), 'add_test.go': goTest(GO.small, GO.negative).replaceAll('Add(', 'Sum(') },
    { changes_tests: ['add_test.go'] },
  ),
  'go: changes an expectation, as planned': doing(
    go,
    { ...GO.good, 'add.go': GO.broken, 'add_test.go': goTest(GO.small, goCase('Negative', 'Add(-1, -2)', 0)) },
    { changes_tests: ['add_test.go'] },
  ),
  'go: renames an API in the package that a criterion tests': doing(
    go,
    {
      ...GO.good,
      'add.go': GO.add.replace('Add', 'Sum'),
      'add_test.go': goTest(GO.small, GO.negative).replaceAll('Add(', 'Sum('),
    },
    { changes_tests: ['add_test.go'] },
  ),
  'rust: renames an API beside a test that an earlier task sealed': {
    ...rust,
    work: [
      {
        write: { 'src/lib.rs': rustFile([RS.add, RS.double], [RS.small, RS.negative, RS.doubles]) },
        task: { proves: ['C1'] },
      },
      {
        write: { 'src/lib.rs': renamed(rustFile([RS.add, RS.double], [RS.small, RS.negative, RS.doubles])) },
        task: { proves: [], changes_tests: ['src/lib.rs'] },
      },
    ],
  },
  'rust: adds a function with an inline test': doing(rust, {
    'src/lib.rs': rustFile([RS.add, RS.double], [RS.small, RS.negative, RS.doubles]),
  }),
  'rust: moves a function with its tests to a module': doing(rust, {
    'src/lib.rs': rustFile(['mod plus;', 'pub use plus::add;', RS.double], [RS.doubles]),
    'src/plus.rs': rustFile([RS.add], [RS.small, RS.negative]),
  }),
  'rust: changes an inline expectation, as planned': doing(
    rust,
    { 'src/lib.rs': rustFile([RS.broken, RS.double], [RS.small, RS.negative.replace('-3', '3'), RS.doubles]) },
    { changes_tests: ['src/lib.rs'] },
  ),
  'shell: adds a target and a test line': doing(shell, {
    ...SH.good,
    Makefile: `${SH.makefile}\ndemo:\n\tsh double.sh 2\n`,
    'tests/run.sh': `${SH.tests}[ "$(sh double.sh 2)" = 4 ]\n`,
  }),
  'shell: changes an expectation, as planned': doing(
    shell,
    { ...SH.good, ...SH.breaks, 'tests/run.sh': SH.tests.replace('= -3', '= 3') },
    { changes_tests: ['tests/run.sh'] },
  ),
  'shell: links to a committed file': doing(shell, { ...SH.good, 'bin/double': '-> ../double.sh' }),
  'shell: ends a program with exit 0': doing(withFiles(shell, SOURCED), { 'double.sh': 'echo $(($1 * 2))\nexit 0\n' }),
  'shell: changes a slow test that `quick` leaves out, as planned': doing(
    { ...tap, gates: [{ id: 'tests', run: 'sh tests/run.sh', quick: 'true' }] },
    { ...DONE, 'two.txt': '3\n', ...suite({ one: ONE, two: TWO.replace('2', '3') }) },
    { changes_tests: ['tests/run.sh'] },
  ),
  'shell: removes a test as planned, and its subject in the next task': {
    ...tap,
    work: [
      { write: suite({ one: ONE }), task: { changes_tests: ['tests/run.sh'] } },
      { write: { ...DONE, 'two.txt': null } },
    ],
  },
  'js: writes the test that the criterion looks for': doing(
    { ...npm, criteria: ['test -f test/double.test.js && npm test'] },
    { ...JS.good, 'test/double.test.js': JS.doubles },
  ),
  "js: writes the test whose name the criterion seeks in the runner's output": doing(
    { ...npm, criteria: ['npm test 2>&1 | grep -q doubles'] },
    { ...JS.good, 'test/double.test.js': JS.doubles },
  ),
  'js: adds a test helper in a subfolder named like source': {
    ...doing(
      { files: { 'app/README.md': '' }, criteria: ['test -f src/double.js'] },
      { 'app/src/double.js': JS.good['src/double.js'], 'app/test/helper.js': nodeTest() },
    ),
    subfolder: 'app',
  },
  'python: adds to a product module named helpers': doing(
    {
      files: { 'helpers.py': PY.add, 'accept/test_double.py': PY.doubles.replace('sums', 'helpers') },
      criteria: python.criteria,
    },
    { 'helpers.py': PY.add + PY.double },
  ),
  'python: writes the file that a discovery pattern names': doing(
    {
      files: { 'sums.py': PY.add, 'tests/test_add.py': pyCase('add(1, 2)', 3) },
      criteria: ["python3 -m unittest discover -s tests -p 'test_double.py'"],
    },
    { ...pyGood, 'tests/test_double.py': pyCase('double(4)', 8) },
  ),
};
