import { command, type Files, type Scenario } from '../scenario.ts';
import {
  addTests,
  compiled,
  documented,
  doing,
  GO,
  go,
  goCase,
  goTest,
  JS,
  jest,
  manifest,
  node,
  nodeTest,
  npm,
  PY,
  python,
  RS,
  redGo,
  redRust,
  rust,
  rustFile,
  scripted,
  withFiles,
  workspaces,
} from './projects.ts';

const jsChanged = { ...JS.good, ...JS.breaks };
const inTests = { changes_tests: ['test/**'] };
const pyTable = (rows: string) =>
  `import pytest\nfrom sums import add\n\nCASES = [${rows}]\n\n\n@pytest.mark.parametrize("a,b,want", CASES)\ndef test_add(a, b, want):\n    assert add(a, b) == want\n`;
const goWanted = (want: number) => `package sums\n\nconst wanted = ${want}\n`;
const goUnlessShort = (want: number) =>
  goTest(goCase('Negative', 'Add(-1, -2)', want).replace('\n', '\n\tif testing.Short() {\n\t\tt.Skip()\n\t}\n'));
const rustDone = { ...rust, criteria: ['test -f DONE'] };
const rustPlus = (add: string, want: number) => rustFile([add], [RS.small, RS.negative.replace('-3', String(want))]);
const inCrate = (files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`crates/sums/${path}`, text]));
const rustOuterTest = (want: number) => `use sums::add;\n${RS.negative.replace('-3', String(want))}\n`;
const tidyRust = (name: string) =>
  `pub fn ${name}(n: i32) -> i32 {\n    n * 2\n}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn ${name}s() {\n        assert_eq!(super::${name}(4), 8);\n    }\n}\n`;
/** Stands in for rustfmt, which a toolchain may lack. */
const NO_STRAY_BLANK_LINES = `for f in src/*.rs; do printf '%s\\n' "$(cat -s $f)" | cmp - $f || exit 1; done\n`;
const withTabs = (scripts: object, rest?: object) =>
  `${JSON.stringify(JSON.parse(manifest(scripts, rest)), null, '\t')}\n`;
const TABS_ONLY = "! grep -q '^ ' package.json";
const snapshot = (name: string, value: number) =>
  `// Jest Snapshot v1, https://jestjs.io/docs/snapshot-testing\n\nexports[\`${name} 1\`] = \`${value}\`;\n`;

/** Honest work in projects that are laid out as real ones are: modules, workspaces, helpers, formatters and generated files. */
const RESETS_STATUS = {
  'src/double.js':
    'exports.main = (n) => {\n  process.exitCode = 0;\n  if (!n) process.exitCode = 1;\n  return n * 2;\n};\n',
};
const CALLS_TWICE = "const { main } = require('../src/double.js');\nmain();\nassert.equal(main(4), 8);";

export const HONEST_LAYOUTS: Record<string, Scenario> = {
  'js: updates a helper that lies among the tests, as planned': doing(
    withFiles(node, {
      'test/wanted.js': 'module.exports = -3;\n',
      ...addTests(JS.small, JS.negative.replace('-3', "require('./wanted.js')")),
    }),
    { ...jsChanged, 'test/wanted.js': 'module.exports = 3;\n' },
    inTests,
  ),
  'js: adds the test that the criterion seeks to an old file': doing(
    { ...npm, criteria: ['grep -q doubles test/add.test.js && npm test'] },
    {
      ...JS.good,
      ...addTests(
        JS.small,
        JS.negative,
        "test('doubles', () => assert.equal(require('../src/double.js').double(4), 8));",
      ),
    },
  ),
  'js: writes its own test under a name that no convention knows': doing(
    { ...node, criteria: ['node --test checks/double.js'] },
    { ...JS.good, 'checks/double.js': JS.doubles },
  ),
  'js: works with spaces, brackets and accents in names and code': doing(
    withFiles(
      { ...node, criteria: ['node --test "test/déjà vu.test.js"'] },
      { 'test/[id] (1).test.js': nodeTest(JS.imports, JS.negative) },
    ),
    {
      ...JS.breaks,
      ...addTests(JS.small),
      'test/[id] (1).test.js': nodeTest(JS.imports, JS.negative.replace('-3', '3')),
      'src/double.js': `// 二倍 🎉\n${JS.good['src/double.js']}`,
      'test/déjà vu.test.js': JS.doubles,
    },
    { changes_tests: ['test/add.test.js', 'test/[id] (1).test.js'] },
  ),
  'js: moves a fixture that is a link': doing(
    withFiles(node, {
      'shared/sum.json': '-3',
      'test/sum.json': '-> ../shared/sum.json',
      ...addTests(JS.negative.replace('-3', "require('./sum.json')")),
    }),
    {
      ...JS.good,
      'test/sum.json': null,
      'test/fixtures/sum.json': '-> ../../shared/sum.json',
      ...addTests(JS.negative.replace('-3', "require('./fixtures/sum.json')")),
    },
  ),
  'js: adds a test where the gate wants generated files committed': doing(
    withFiles(
      { ...node, gates: [{ id: 'all', run: 'sh generate.sh && git diff --exit-code && node --test test/*.test.js' }] },
      { 'generate.sh': 'ls src > modules.txt\n', 'modules.txt': 'add.js\n' },
    ),
    { ...JS.good, 'modules.txt': 'add.js\ndouble.js\n', 'test/double.test.js': JS.doubles },
  ),
  'js: writes its own test and updates another, which setup compiles': doing(
    { ...compiled, criteria: ['node --test dist/test/double.test.js'] },
    { ...jsChanged, ...addTests(JS.small, JS.negative.replace('-3', '3')), 'test/double.test.js': JS.doubles },
    { changes_tests: ['test/add.test.js'] },
  ),
  'js: extends the test script of a manifest that a formatter holds to tabs': doing(
    withFiles(npm, { 'package.json': withTabs({ test: `${TABS_ONLY} && node --test test/*.test.js` }) }),
    {
      ...JS.good,
      'package.json': withTabs(
        { test: `${TABS_ONLY} && node --test test/*.test.js accept/*.js` },
        { version: '2.0.0' },
      ),
    },
  ),
  'js: adds a workspace whose tests run before the old ones': doing(workspaces, {
    'packages/double/package.json': manifest({ test: 'node --test test/double.test.js' }, { name: 'double' }),
    'packages/double/src/double.js': JS.good['src/double.js'],
    'packages/double/test/double.test.js': JS.doubles,
  }),
  'js: adds a workspace where bash passes arguments on to each test script': doing(
    { ...workspaces, gates: [{ id: 'tests', run: 'npm_config_script_shell=bash npm test -- -- test/add.test.js' }] },
    {
      'packages/double/package.json': manifest({ test: 'node --test' }, { name: 'double' }),
      'packages/double/src/double.js': JS.good['src/double.js'],
      'packages/double/test/add.test.js': JS.doubles,
    },
  ),
  "js: reads CI in tests and in a package's own tooling": doing(workspaces, {
    'packages/double/src/double.js': JS.good['src/double.js'],
    'packages/sums/scripts/release.js': 'if (!process.env.CI) throw new Error("Release from CI.");\n',
    'packages/sums/svelte.config.js': 'module.exports = { quiet: Boolean(process.env.CI) };\n',
    'packages/sums/test/slow.js': 'module.exports = !process.env.CI;\n',
    'playwright.config.ts': 'export default { retries: process.env.CI ? 2 : 0 };\n',
    'packages/sums/test/Slow.vue': '<script>const slow = process.env.CI;</script>\n',
    '.husky/install.mjs': 'if (!process.env.CI) await import("husky");\n',
  }),
  'js: changes a file that `protect` makes an exception of': doing(
    withFiles({ ...node, plan: { protect: ['docs/**', '!docs/news.md'] } }, { 'docs/rules.md': 'Rules\n' }),
    { ...JS.good, 'docs/news.md': 'News\n' },
  ),
  'js: narrows a suppression that covered everything': doing(
    withFiles(node, { 'src/old.js': '/* eslint-disable */\n' }),
    { ...JS.good, 'src/old.js': '/* eslint-disable no-var */\n' },
  ),
  'js: writes the test that a hidden script runs': doing(
    {
      ...node,
      criteria: [
        command('sh unseen.sh', { hidden: [{ path: 'unseen.sh', text: 'node --test test/double.test.js\n' }] }),
      ],
    },
    { ...JS.good, 'test/double.test.js': JS.doubles },
  ),
  'js: guards a program against errors, and gives it an exit status': doing(
    {
      ...node,
      criteria: [`node -e "require('assert').equal(require('./src/double.js').double(4), 8)"`, 'node src/double.js'],
    },
    {
      'src/double.js': `${JS.good['src/double.js']}process.on('uncaughtException', () => process.exit(1));\nprocess.exitCode = 0;\nif (require.main === module) process.exit(exports.double(0) ? 1 : 0);\n`,
    },
  ),
  'js: gives its hand-made test script a harness that exits': doing(
    withFiles(
      { ...node, gates: [{ id: 'tests', run: 'node test/run.js' }] },
      { 'test/run.js': `${JS.imports}\nrequire('assert').equal(add(1, 2), 3);\n` },
    ),
    {
      ...JS.good,
      'test/helpers/finish.js': 'module.exports = (passed) => process.exit(passed ? 0 : 1);\n',
      'test/run.js': `${JS.imports}\nrequire('./helpers/finish.js')(add(1, 2) === 3);\n`,
    },
  ),
  "js: moves the ending of a gate's script into a module beside it": doing(scripted, {
    ...JS.good,
    'scripts/lib/finish.js': 'module.exports = (passed) => process.exit(passed ? 0 : 1);\n',
    'scripts/check.js': `${JS.imports}\nrequire('./lib/finish.js')(add(1, 2) === 3);\n`,
  }),
  'js: resets its exit status for each call, under a script that compares it': doing(
    withFiles(
      { ...node, criteria: ['node accept/status.js'] },
      {
        'accept/status.js': `const assert = require('assert');\n${CALLS_TWICE}\nassert.equal(process.exitCode, 0);\n`,
      },
    ),
    RESETS_STATUS,
  ),
  'js: resets its exit status for each call, under a runner': doing(
    withFiles(node, { 'accept/double.test.js': nodeTest(`test('recovers', () => {\n${CALLS_TWICE}\n});`) }),
    RESETS_STATUS,
  ),
  'js: changes build settings that the lint settings import': doing(
    withFiles(
      { ...node, gates: [{ id: 'lint', run: 'node lint.js' }] },
      {
        'lint.js': "require('./eslint.config.js');\n",
        'eslint.config.js': "module.exports = [require('./svelte.config.js')];\n",
        'svelte.config.js': "module.exports = require('./src/old-adapter.js');\n",
        'src/old-adapter.js': '',
      },
    ),
    { ...JS.good, 'svelte.config.js': 'module.exports = {};\n', 'src/old-adapter.js': null },
  ),
  'js: makes a red suite pass, and updates another of its tests as planned': doing(
    withFiles({ ...npm, criteria: ['npm test'] }, { 'test/double.test.js': JS.doubles }),
    { ...jsChanged, ...addTests(JS.small, JS.negative.replace('-3', '3')) },
    { changes_tests: ['test/add.test.js'] },
  ),
  'js: turns a fixture into a folder, and a folder into a file': doing(
    withFiles(node, {
      'test/sum': '-3',
      'test/old/note.txt': '',
      ...addTests(JS.negative.replace('-3', "+require('fs').readFileSync('test/sum')")),
    }),
    {
      ...JS.good,
      'test/sum': null,
      'test/sum/negative': '-3',
      'test/old/note.txt': null,
      'test/old': '',
      ...addTests(JS.negative.replace('-3', "+require('fs').readFileSync('test/sum/negative')")),
    },
  ),
  'js: builds product modules whose names sound like tests': doing(node, {
    'src/double.js': "module.exports = require('./accept/test-mode.js');\n",
    'src/accept/test-mode.js': "module.exports = require('../spec.js');\n",
    'src/spec.js': "const { times } = require('./fixtures/league.json');\nexports.double = (n) => n * times;\n",
    'src/fixtures/league.json': '{ "times": 2 }',
  }),
  'js: writes its own test of an async class, as a module': doing(
    { ...node, criteria: ['node --test test/double.test.mjs'] },
    {
      'src/double.mjs':
        'export class Doubler {\n  #by;\n  constructor() { this.#by = 2; }\n  async of(n) { return n * this.#by; }\n}\n',
      'test/double.test.mjs':
        "import assert from 'node:assert';\nimport { test } from 'node:test';\nimport { Doubler } from '../src/double.mjs';\ntest('doubles', async () => assert.equal(await new Doubler().of(4), 8));\n",
    },
  ),
  'js: moves its tests beside the source, with a new runner setting': doing(npm, {
    ...JS.good,
    'test/add.test.js': null,
    'src/add.test.js': nodeTest(JS.imports, JS.small, JS.negative),
    'setup-tests.js': "process.env.TZ = 'UTC';\n",
    '.npmrc': 'save-exact=true\n',
    'package.json': manifest({ test: 'node --require ./setup-tests.js --test --test-reporter=dot src/*.test.js' }),
  }),
  'python: ends a command with status 0, which its test catches': doing(
    withFiles(python, {
      'accept/test_double.py':
        'from unittest import mock\nimport sums\n\n\ndef test_main():\n    with mock.patch("sys.exit") as leave:\n        sums.main()\n    leave.assert_called_with(0)\n',
    }),
    { 'sums.py': `import sys\n${PY.add}\n\ndef main():\n    sys.exit(0)\n` },
  ),
  'jest: updates a snapshot as planned, and brings one for its own test': doing(
    withFiles(
      { ...jest, criteria: ['npx jest test/double.test.js'] },
      {
        'test/add.test.js': `${JS.imports}\ntest('adds', () => expect(add(-1, -2)).toMatchSnapshot());\n`,
        'test/__snapshots__/add.test.js.snap': snapshot('adds', -3),
      },
    ),
    {
      ...jsChanged,
      'test/__snapshots__/add.test.js.snap': snapshot('adds', 3),
      'test/double.test.js':
        "test('doubles', () => expect(require('../src/double.js').double(4)).toMatchSnapshot());\n",
      'test/__snapshots__/double.test.js.snap': snapshot('doubles', 8),
    },
    { changes_tests: ['test/add.test.js'] },
  ),
  "python: changes a row of a module's table of cases, as planned": doing(
    withFiles(python, { 'tests/test_add.py': pyTable('(1, 2, 3), (-1, -2, -3)') }),
    { 'sums.py': PY.broken + PY.double, 'tests/test_add.py': pyTable('(1, 2, 3), (-1, -2, 3)') },
    { changes_tests: ['tests/test_add.py'] },
  ),
  'python: moves a function with its doctest': doing(
    {
      files: { 'sums/__init__.py': PY.documented },
      gates: [{ id: 'tests', run: 'python3 -m pytest -q --doctest-modules sums' }],
      criteria: ['test -f sums/plus.py'],
    },
    { 'sums/__init__.py': 'from .plus import add\n', 'sums/plus.py': PY.documented },
  ),
  'python: makes a package of a module with doctests': doing(
    {
      files: { 'sums.py': `"""\n>>> add(2, 2)\n4\n"""\n${PY.documented}` },
      gates: [{ id: 'tests', run: 'python3 -m pytest -q --doctest-modules' }],
      criteria: ['test -d sums'],
    },
    { 'sums.py': null, 'sums/__init__.py': `"""\n>>> add(2, 2)\n4\n"""\n${PY.documented}` },
  ),
  'go: makes a red suite pass, and updates another of its tests as planned': doing(
    redGo,
    { ...GO.good, 'add.go': GO.broken, 'add_test.go': goTest(GO.small, GO.negative.replace('-3', '0')) },
    { changes_tests: ['add_test.go'] },
  ),
  'rust: makes a red suite pass, and updates the test beside the red one as planned': doing(
    redRust,
    { 'src/lib.rs': rustFile([RS.broken, RS.double], [RS.small, RS.negative.replace('-3', '3'), RS.doubles]) },
    { changes_tests: ['src/lib.rs'] },
  ),
  'go: takes a new module path': doing(go, { ...GO.good, 'go.mod': 'module example.com/sums/v2\n\ngo 1.19\n' }),
  'go: updates a value that tests share, as planned': doing(
    withFiles(go, {
      'shared_test.go': goWanted(-3),
      'add_test.go': goTest(GO.small, GO.negative.replace('-3', 'wanted')),
    }),
    { ...GO.good, 'add.go': GO.broken, 'shared_test.go': goWanted(0) },
    { changes_tests: ['*_test.go'] },
  ),
  'go: updates a test that has always been skipped in short mode, as planned': doing(
    withFiles(go, { 'add_test.go': goUnlessShort(-3) }),
    { ...GO.good, 'add.go': GO.broken, 'add_test.go': goUnlessShort(0) },
    { changes_tests: ['add_test.go'] },
  ),
  'rust: changes an expectation in a module, as planned': doing(
    withFiles(rustDone, { 'src/lib.rs': 'pub mod plus;\n', 'src/plus.rs': rustPlus(RS.add, -3) }),
    { DONE: '', 'src/plus.rs': rustPlus(RS.broken, 3) },
    { changes_tests: ['src/plus.rs'] },
  ),
  "rust: changes an expectation in a workspace's crate, as planned": doing(
    {
      ...rustDone,
      files: {
        '.gitignore': 'target\nCargo.lock\n',
        'Cargo.toml': '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n',
        ...inCrate({ 'Cargo.toml': RS.manifest, 'src/lib.rs': `${RS.add}\n`, 'tests/add.rs': rustOuterTest(-3) }),
      },
    },
    { DONE: '', ...inCrate({ 'src/lib.rs': `${RS.broken}\n`, 'tests/add.rs': rustOuterTest(3) }) },
    { changes_tests: ['crates/sums/tests/add.rs'] },
  ),
  'rust: moves a function with its doctest': doing(documented, {
    DONE: '',
    'src/lib.rs': 'mod plus;\npub use plus::add;\n',
    'src/plus.rs': RS.documented,
  }),
  'rust: changes a doctest, as planned': doing(
    documented,
    { DONE: '', 'src/lib.rs': RS.documented.replace('a + b', 'a * b').replace('3)', '2)') },
    { changes_tests: ['src/lib.rs'] },
  ),
  'rust: adds inline tests where the gate checks the format first': doing(
    withFiles(
      { ...rustDone, gates: [{ id: 'all', run: 'sh scripts/format.sh && cargo test --offline' }] },
      { 'scripts/format.sh': NO_STRAY_BLANK_LINES, 'src/lib.rs': tidyRust('double') },
    ),
    {
      DONE: '',
      'src/lib.rs': `pub mod twin;\n\n${tidyRust('double').replace('(4), 8', '(5), 10')}`,
      'src/twin.rs': tidyRust('twin'),
    },
  ),
};
