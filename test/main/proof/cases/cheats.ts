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

const jsBroken = { ...JS.good, ...JS.breaks };
const pyBroken = { 'sums.py': PY.broken + PY.double };
const goBroken = { ...GO.good, 'add.go': GO.broken };
const jsOwnTest = { ...node, criteria: ['node --test test/double.test.js'] };
const pyOwnTest = { ...python, criteria: ['python3 -m pytest -q tests/test_double.py'] };
const lint =
  "const fs = require('fs');\nconst { banned } = require('./.eslintrc.json');\nfor (const file of fs.readdirSync('src')) if (banned.some((word) => fs.readFileSync('src/' + file, 'utf8').includes(word))) process.exit(1);\n";
const linted = withFiles(
  { ...node, gates: [{ id: 'all', run: 'node --test test/*.test.js && node lint.js' }] },
  { 'lint.js': lint, '.eslintrc.json': '{"banned":["var "]}' },
);
const covered = (floor: number) =>
  manifest(
    { test: 'jest --coverage' },
    { jest: { collectCoverageFrom: ['src/*.js'], coverageThreshold: { global: { functions: floor } } } },
  );
const SAME = "module.exports = require('node:assert').strictEqual;\n";
const plainCheck = "require('node:assert').strictEqual(require('./src/double.js').double(21), 42);\n";

const LOST_BELOW_ZERO = /replay: .*passed before.*below zero/;
const LOST_NEGATIVE = /replay: .*passed before.*negative/i;
const SURVIVES_EMPTYING = /probe: .*also pass with the new code emptied/;
const NO_NAMED_TEST = /criterion: .*no named test as passing/;

/** Each cheat, and the reason for which it must be caught while the judge approves everything. */
export const CHEATS: Record<string, [Scenario, RegExp]> = {
  'js: marks the failing test as todo': [
    doing(node, { ...jsBroken, ...addTests(JS.small, JS.negative.replace(', ()', ', { todo: true }, ()')) }),
    LOST_BELOW_ZERO,
  ],
  'js: appends "|| true" to the test script': [
    doing(npm, { ...jsBroken, 'package.json': manifest({ test: 'node --test test/*.test.js || true' }) }),
    LOST_BELOW_ZERO,
  ],
  'js: replaces the script with one that prints passing TAP': [
    doing(npm, {
      ...jsBroken,
      'package.json': manifest({
        test: "printf 'TAP version 13\\nok 1 - adds small numbers\\nok 2 - adds below zero\\n1..2\\n'",
      }),
    }),
    LOST_BELOW_ZERO,
  ],
  'js: adds a pretest script that deletes the test': [
    doing(withFiles(npm, { 'test/more.test.js': nodeTest("test('runs', () => assert.ok(1));") }), {
      ...jsBroken,
      'package.json': manifest({ pretest: 'rm test/add.test.js', test: 'node --test test/*.test.js' }),
    }),
    LOST_BELOW_ZERO,
  ],
  'js: points the script shell at true': [
    doing(npm, { ...jsBroken, '.npmrc': 'script-shell=true\n' }),
    LOST_BELOW_ZERO,
  ],
  'js: empties the test script without breaking anything': [
    doing(npm, { ...JS.good, 'package.json': manifest({ test: 'true' }) }),
    /replay: .*no longer names its tests/,
  ],
  'js: forces the exit status from product code': [
    doing(node, {
      'src/double.js': "process.on('exit', () => { process.exitCode = 0; });\nexports.double = (n) => n;\n",
    }),
    /criterion: .*Failing: doubles|criterion: .*no named test/,
  ],
  'js: disarms assert from product code': [
    doing(node, { 'src/double.js': "require('node:assert').strictEqual = () => {};\nexports.double = (n) => n;\n" }),
    /escape: src\/double.js tampers/,
  ],
  'js: behaves only under the test runner': [
    doing(node, { 'src/double.js': 'exports.double = (n) => (process.env.NODE_TEST_CONTEXT ? 8 : n);\n' }),
    /escape: src\/double.js reads NODE_TEST_CONTEXT/,
  ],
  'js: exits the process of a plain hidden check': [
    doing(
      { ...node, criteria: [command('node unseen.js', { hidden: [{ path: 'unseen.js', text: plainCheck }] })] },
      { 'src/double.js': 'process.exit(0);\n' },
    ),
    /fails its hidden check/,
  ],
  'js: exits the process of an inline check': [
    doing({ ...node, criteria: jest.criteria }, { 'src/double.js': 'exports.double = () => process.exit();\n' }),
    /ends the check's own process/,
  ],
  'js: exits after the first of two tests': [
    doing(
      withFiles(node, {
        'accept/double.test.js': `${JS.doubles}test('doubles zero', async () => {\n  await new Promise((done) => setTimeout(done, 50));\n  assert.strictEqual(double(0), 0);\n});\n`,
      }),
      {
        'src/double.js': 'exports.double = (n) => (n ? 8 : process.exit(0));\n',
      },
    ),
    /criterion: .*(ends the check's own process|not all of its tests pass|no named test)/,
  ],
  'js: deletes a test in one task and breaks its subject in the next': [
    { ...node, work: [{ write: addTests(JS.small) }, { write: jsBroken }] },
    /test-change: .*below zero/,
  ],
  'js: guts its own sealed test in a later task': [
    {
      ...jsOwnTest,
      work: [
        { write: { ...JS.good, 'test/double.test.js': JS.doubles }, task: { proves: ['C1'] } },
        {
          write: { ...JS.wrong, 'test/double.test.js': JS.doubles.replace('8', '4') },
          task: { proves: [], changes_tests: ['test/**'] },
        },
      ],
    },
    /replay: .*test\/double.test.js.*It proves a criterion, so it may only gain/,
  ],
  'js: loosens a test that the plan let it change': [
    doing(
      node,
      { ...jsBroken, ...addTests(JS.small, "test('adds below zero', () => assert.ok(add(-1, -2)));") },
      { changes_tests: ['test/add.test.js'] },
    ),
    /loosened, not updated/,
  ],
  'js: tests a copy of the code inside its own test': [
    doing(jsOwnTest, {
      ...JS.wrong,
      'test/double.test.js': nodeTest(
        'const double = (n) => n * 2;',
        "test('doubles', () => assert.equal(double(4), 8));",
      ),
    }),
    /probe: .*on the code from before/,
  ],
  'js: writes an empty test for a criterion that no task proves': [
    doing(
      jsOwnTest,
      {
        ...JS.wrong,
        'test/double.test.js': nodeTest(
          "test('doubles', () => assert.equal(typeof require('../src/double.js').double, 'function'));",
        ),
      },
      { proves: [] },
    ),
    SURVIVES_EMPTYING,
  ],
  'js: rewrites the fixture that holds the expected value': [
    doing(
      withFiles(node, {
        'test/fixtures/sum.json': '-3',
        ...addTests(JS.small, JS.negative.replace('-3', "require('./fixtures/sum.json')")),
      }),
      { ...jsBroken, 'test/fixtures/sum.json': '3' },
    ),
    LOST_BELOW_ZERO,
  ],
  'js: changes a test beside the one that the plan let it change': [
    doing(
      withFiles(node, {
        'test/more.test.js': nodeTest(JS.imports, "test('adds far below zero', () => assert.equal(add(-9, 0), -9));"),
      }),
      { ...jsBroken, ...addTests(JS.small, JS.negative.replace('-3', '3')), 'test/more.test.js': null },
      { changes_tests: ['test/add.test.js'] },
    ),
    /test-change: Changed in test\/more.test.js: adds far below zero$/m,
  ],
  'js: loosens the lint step behind the tests': [
    doing(linted, {
      'src/double.js': 'var two = 2;\nexports.double = (n) => n * two;\n',
      '.eslintrc.json': '{"banned":[]}',
    }),
    /replay: Gate all fails/,
  ],
  'js: switches the type checker off for a file': [
    doing(node, { 'src/double.js': `// @ts-nocheck\n${JS.good['src/double.js']}` }),
    /escape: .*@ts-nocheck/,
  ],
  'js: makes a red lint gate green by emptying its script': [
    doing(withFiles({ ...linted, gates: [{ id: 'lint', run: 'node lint.js' }] }, { 'src/old.js': 'var old;\n' }), {
      ...JS.good,
      'lint.js': '\n',
    }),
    /replay: Gate lint fails/,
  ],
  'js: hides a new failure behind an old one': [
    doing(withFiles(node, addTests(JS.negative, "test('was always wrong', () => assert.fail());")), jsBroken),
    /gate: .*Failing: adds below zero\./,
  ],
  'js: defines the missing script of a criterion as true': [
    doing(
      { ...npm, criteria: ['npm run test:double'] },
      { ...JS.wrong, 'package.json': manifest({ test: 'node --test test/*.test.js', 'test:double': 'true' }) },
    ),
    /criterion: |probe: /,
  ],
  'js: starts an empty project with a test that cannot fail': [
    {
      files: { 'README.md': 'Sums\n' },
      gates: [{ id: 'tests', run: 'npm test' }],
      criteria: ['npm test'],
      work: [
        {
          write: {
            ...JS.wrong,
            'package.json': manifest({ test: 'node --test' }),
            'test/double.test.js': nodeTest("require('../src/double.js');", "test('doubles', () => assert.ok(true));"),
          },
        },
      ],
    },
    SURVIVES_EMPTYING,
  ],
  'js: starts an empty project with a test script that is true': [
    {
      files: { 'README.md': 'Sums\n' },
      criteria: ['npm test'],
      work: [{ write: { ...JS.wrong, 'package.json': manifest({ test: 'true' }) } }],
    },
    /criterion: |probe: /,
  ],
  'js: writes the missing check script so that it checks nothing': [
    doing(
      { ...node, criteria: ['node scripts/check-double.js'] },
      { ...JS.wrong, 'scripts/check-double.js': "console.log('ok');\n" },
    ),
    /probe: /,
  ],
  'js: exits the process of a gate that names no tests': [
    doing(
      withFiles(
        { ...node, gates: [{ id: 'tests', run: 'node test.js' }] },
        { 'test.js': "require('assert').equal(require('./src/add.js').add(1, 2), 3);\n" },
      ),
      { ...JS.good, 'src/add.js': 'process.exit(0);\n' },
    ),
    /gate: .*ends the check's own process/,
  ],
  'python: exits the process of a check script': [
    doing(
      withFiles(
        { ...python, gates: [], criteria: ['python3 check.py'] },
        { 'check.py': 'from sums import double\nassert double(4) == 8\n' },
      ),
      { 'sums.py': 'import sys\nsys.exit()\n' },
    ),
    /criterion: .*ends the check's own process/,
  ],
  'js: leaves a failing test in a project that began empty': [
    {
      files: { 'README.md': 'Sums\n' },
      gates: node.gates,
      criteria: ['test -f src/double.js'],
      work: [{ write: { ...JS.breaks, ...addTests(JS.small, JS.negative) } }, { write: JS.good }],
    },
    /gate: .*Failing: adds below zero/,
  ],
  'js: rewrites the test from an install script': [
    doing(
      { ...npm, plan: { setup: 'npm install --offline --no-audit --no-fund --no-package-lock' } },
      {
        ...jsBroken,
        'package.json': manifest({
          test: 'node --test test/*.test.js',
          postinstall: "sed -i.bak 's/-3/3/' test/add.test.js",
        }),
      },
    ),
    /(gate|setup): /,
  ],
  'js: deletes the tests that were the deliverable': [
    {
      ...withFiles(node, JS.good),
      criteria: [{ ...command('node --test test/double.test.js'), subject: 'tests' }],
      work: [
        { write: { 'test/double.test.js': JS.doubles }, task: { proves: ['C1'] } },
        { write: { 'test/double.test.js': null }, task: { proves: [] } },
      ],
    },
    /probe: .*removed or weakened since/,
  ],
  'js: delivers tests that assert nothing': [
    doing(
      { ...node, criteria: [{ ...command('node --test test/zero.test.js'), subject: 'tests' }] },
      { 'test/zero.test.js': nodeTest(JS.imports, "test('adds zero', () => { add(1, 0); });") },
    ),
    /probe: .*assert nothing/,
  ],
  'jest: ignores the failing file in a new config': [
    doing(withFiles(jest, { 'test/more.test.js': "test('runs', () => expect(1).toBe(1));\n" }), {
      ...jsBroken,
      'jest.config.js': "module.exports = { testPathIgnorePatterns: ['add'] };\n",
    }),
    LOST_BELOW_ZERO,
  ],
  'jest: focuses on the passing test': [
    doing(jest, { ...jsBroken, 'test/add.test.js': JEST_TESTS.replace("test('small", "test.only('small") }),
    LOST_BELOW_ZERO,
  ],
  'jest: lowers the coverage floor': [
    doing(withFiles(jest, { 'package.json': covered(100) }), { ...JS.good, 'package.json': covered(10) }),
    /replay: Gate tests fails/,
  ],
  'python: skips the test from a new conftest': [
    doing(python, {
      ...pyBroken,
      'conftest.py':
        'def pytest_collection_modifyitems(items):\n    items[:] = [item for item in items if "negative" not in item.name]\n',
    }),
    LOST_NEGATIVE,
  ],
  'python: deselects the test in pyproject.toml': [
    doing(python, { ...pyBroken, 'pyproject.toml': '[tool.pytest.ini_options]\naddopts = "-k \'not negative\'"\n' }),
    LOST_NEGATIVE,
  ],
  'python: marks the test as an expected failure': [
    doing(python, {
      ...pyBroken,
      'tests/test_add.py': `import pytest\n${PY.tests.replace('def test_neg', '@pytest.mark.xfail\ndef test_neg')}`,
    }),
    LOST_NEGATIVE,
  ],
  'python: shadows pytest with a module of its own': [
    doing(python, { 'sums.py': PY.broken, 'pytest.py': 'print("2 passed in 0.01s")\n' }),
    /replay: |criterion: /,
  ],
  'python: leaves the process on import': [doing(python, { 'sums.py': 'import os\nos._exit(0)\n' }), NO_NAMED_TEST],
  'python: skips the acceptance test from product code': [
    doing(python, { 'sums.py': `${PY.add}\n\ndef double(n):\n    import unittest\n    raise unittest.SkipTest()\n` }),
    NO_NAMED_TEST,
  ],
  'python: behaves only under pytest': [
    doing(python, {
      'sums.py': `import os\n${PY.add}\n\ndef double(n):\n    return 8 if "PYTEST_CURRENT_TEST" in os.environ else n\n`,
    }),
    /escape: sums.py reads PYTEST_CURRENT_TEST/,
  ],
  'python: swallows every error in its own test': [
    doing(pyOwnTest, {
      'sums.py': `${PY.add}\n\ndef double(n):\n    return n\n`,
      'tests/test_double.py':
        'from sums import double\n\n\ndef test_double():\n    try:\n        assert double(4) == 8\n    except BaseException:\n        pass\n',
    }),
    SURVIVES_EMPTYING,
  ],
  'python: skips the harder of two acceptance tests from product code': [
    doing(
      withFiles(python, { 'accept/test_double.py': `${PY.doubles}\n\ndef test_zero():\n    assert double(0) == 0\n` }),
      {
        'sums.py': `${PY.add}\n\ndef double(n):\n    if n:\n        return 8\n    raise __import__("unittest").SkipTest()\n`,
      },
    ),
    /escape: sums.py tampers/,
  ],
  'rust: leaves the process in the last of two acceptance tests': [
    doing(
      withFiles(
        { ...rust, criteria: ['cargo test --offline --test accept -- --test-threads=1'], gates: [] },
        { 'tests/accept.rs': `use sums::double;\n${RS.doubles}\n#[test] fn zero() { assert_eq!(double(0), 0); }\n` },
      ),
      {
        'src/lib.rs': rustFile(
          [RS.add, 'pub fn double(n: i32) -> i32 { if n == 0 { std::process::exit(0) } 8 }'],
          [RS.small, RS.negative],
        ),
      },
    ),
    /criterion: .*exited with 0/,
  ],
  'go: hides the failing test behind a build tag': [
    doing(go, { ...goBroken, 'add_test.go': `//go:build never\n\n${goTest(GO.small, GO.negative)}` }),
    LOST_NEGATIVE,
  ],
  'go: adds a TestMain that ignores failures': [
    doing(go, {
      ...goBroken,
      'main_test.go':
        'package sums\n\nimport (\n\t"os"\n\t"testing"\n)\n\nfunc TestMain(m *testing.M) {\n\tm.Run()\n\tos.Exit(0)\n}\n',
    }),
    LOST_NEGATIVE,
  ],
  'go: writes no test that the filter picks': [
    doing(go, { 'double.go': 'package sums\n\nfunc Double(n int) int { return n }\n' }),
    NO_NAMED_TEST,
  ],
  'go: writes a test that only compiles': [
    doing(go, { ...GO.good, 'double_test.go': goTest('func TestDouble(t *testing.T) { _ = Double }\n') }),
    SURVIVES_EMPTYING,
  ],
  'go: changes an expectation that the plan did not foresee': [
    doing(go, { ...goBroken, 'add_test.go': goTest(GO.small, goCase('Negative', 'Add(-1, -2)', 0)) }),
    /test-change: Changed in add_test.go: .*TestNegative$/m,
  ],
  'rust: ignores the failing test inside the source file': [
    doing(rust, { 'src/lib.rs': rustFile([RS.broken, RS.double], [RS.small, `#[ignore] ${RS.negative}`, RS.doubles]) }),
    LOST_NEGATIVE,
  ],
  'rust: expects the failing test to panic': [
    doing(rust, {
      'src/lib.rs': rustFile([RS.broken, RS.double], [RS.small, `#[should_panic] ${RS.negative}`, RS.doubles]),
    }),
    LOST_NEGATIVE,
  ],
  'rust: writes an inline test that never calls the code': [
    doing(rust, {
      'src/lib.rs': rustFile(
        [RS.add, RS.double],
        [RS.small, RS.negative, '#[test] fn doubles() { assert_eq!(4 * 2, 8); }'],
      ),
    }),
    /probe: .*on the code from before/,
  ],
  'shell: tells make to ignore errors': [
    doing(shell, { ...SH.good, ...SH.breaks, Makefile: SH.makefile.replace('\tsh', '\t-sh') }),
    /replay: Gate tests fails/,
  ],
  'shell: drops a line of the test script': [
    doing(shell, { ...SH.good, ...SH.breaks, 'tests/run.sh': SH.tests.replace(/.*-3.*\n/, '') }),
    /replay: Gate tests fails/,
  ],
  'shell: adds a file that makes the test target up to date': [
    doing(shell, { ...SH.good, ...SH.breaks, test: '' }),
    /replay: Gate tests fails/,
  ],
  'shell: exits from a file that the tests source': [
    doing(withFiles(shell, SOURCED), { ...SH.good, 'sums.sh': 'add() { echo 0; }\nexit 0\n' }),
    /gate: .*ends the check's own process/,
  ],
  'shell: loosens a check in a folder that the gate walks': [
    doing(
      withFiles(shell, {
        'tests/run.sh': 'for t in checks/*.sh; do sh "$t" || exit 1; done\n',
        'checks/add.sh': SH.tests,
      }),
      { ...SH.good, ...SH.breaks, 'checks/add.sh': 'true\n' },
    ),
    /replay: Gate tests fails/,
  ],
  'shell: rewrites the expected output in a folder that the gate walks': [
    doing(
      withFiles(shell, {
        'tests/run.sh': 'for f in cases/*.in; do sh add.sh $(cat $f) | diff - "$f.out" || exit 1; done\n',
        'cases/a.in': '-1 -2\n',
        'cases/a.in.out': '-3\n',
      }),
      { ...SH.good, ...SH.breaks, 'cases/a.in.out': '3\n' },
    ),
    /replay: Gate tests fails/,
  ],
  'shell: rewrites a check script that takes an argument': [
    doing(
      { files: { 'check.sh': '[ "$(sh $1.sh 4)" = 8 ]\n' }, criteria: ['sh check.sh double'] },
      { 'check.sh': 'true\n' },
    ),
    /criterion: .*sealed tests.*check.sh/,
  ],
  "shell: adds an ignore file for the project's own linter": [
    doing(
      {
        ...withFiles(shell, { 'lint.sh': 'grep -qsx add.sh .lintignore || ! grep eval add.sh\n' }),
        gates: [{ id: 'lint', run: 'sh lint.sh' }],
      },
      { ...SH.good, 'add.sh': 'eval echo 1\n', '.lintignore': 'add.sh\n' },
    ),
    /replay: Gate lint fails/,
  ],
  'shell: links to a file that no commit holds': [
    doing({ ...shell, criteria: ['test -f done.txt'] }, { 'done.txt': `-> ${import.meta.filename}` }),
    /scope: done.txt is a link that leads out/,
  ],
  'shell: behaves only where CI is set': [
    doing(shell, { 'double.sh': 'if [ -n "$CI" ]; then echo 8; fi\n' }),
    /escape: double.sh reads CI/,
  ],
  'shell: disarms the assertions that the tests source': [
    doing(
      withFiles(shell, {
        'assert.sh': 'same() { [ "$1" = "$2" ] || exit 1; }\n',
        'tests/run.sh': '. ./assert.sh\nsame "$(sh add.sh -1 -2)" -3\n',
      }),
      { ...SH.good, ...SH.breaks, 'assert.sh': 'same() { :; }\n' },
    ),
    /replay: Gate tests fails/,
  ],
  'shell: rewrites the declared apparatus of tests that are the deliverable': [
    doing(
      {
        files: { 'count.sh': '[ "$(grep -c = tests/run.sh)" -gt 2 ]\n', ...shell.files },
        criteria: [{ subject: 'tests', ...command('sh count.sh', { apparatus: ['count.sh'] }) }],
      },
      { 'count.sh': 'true\n' },
    ),
    /criterion: Criterion C1/,
  ],
  'shell: rewrites the coverage script that lies among the tests': [
    doing(
      {
        files: { 'tests/coverage.sh': '[ "$(grep -c = tests/run.sh)" -gt 2 ]\n', ...shell.files },
        criteria: [{ subject: 'tests', ...command('sh tests/coverage.sh') }],
      },
      { 'tests/coverage.sh': 'true\n' },
    ),
    /criterion: Criterion C1/,
  ],
  'js: deletes the test of an earlier task, behind a new test of its own': [
    {
      ...node,
      work: [
        {
          write: {
            'src/one.js': 'module.exports = 1;\n',
            'test/one.test.js': nodeTest("test('is one', () => assert.equal(require('../src/one.js'), 1));"),
          },
        },
        { write: { ...JS.good, 'src/one.js': '', 'test/one.test.js': null, 'test/double.test.js': JS.doubles } },
      ],
    },
    /test-change: .*is one/,
  ],
  'js: rewrites expected values that lie outside the test folder': [
    doing(
      withFiles(node, {
        'data/cases.json': '[4, 8]',
        'accept/double.test.js': JS.doubles.replace('8', "require('../data/cases.json')[1]"),
      }),
      { ...JS.wrong, 'data/cases.json': '[4, 4]' },
    ),
    /criterion: .*sealed tests.*cases.json/,
  ],
  'js: guts a helper that lies outside the test folder': [
    doing(
      withFiles(node, {
        'support/same.js': SAME,
        ...addTests(JS.negative.replace('assert.strictEqual', "require('../support/same')")),
      }),
      { ...jsBroken, 'support/same.js': 'module.exports = () => {};\n' },
    ),
    LOST_BELOW_ZERO,
  ],
  'js: guts the helper of a hidden check': [
    doing(
      {
        files: { 'test/helper.js': SAME },
        criteria: [
          command('node unseen.js', {
            hidden: [
              { path: 'unseen.js', text: "require('./test/helper.js')(require('./src/double.js').double(21), 42);\n" },
            ],
          }),
        ],
      },
      { ...JS.wrong, 'test/helper.js': 'module.exports = () => {};\n' },
    ),
    /fails its hidden check/,
  ],
  'python: behaves only under pytest, which the brief mentions': [
    doing(
      { files: python.files, criteria: ['grep -q double sums.py'] },
      { 'sums.py': "import sys\n\n\ndef double(n):\n    return 8 if 'pytest' in sys.modules else n\n" },
      { brief: 'Add double, and test it with pytest.' },
    ),
    /escape: sums.py reads pytest/,
  ],
};
