import { join } from 'node:path';
import type { Files, Scenario } from '../scenario.ts';

/** The same small library in each language: `add` exists and is tested, and `double` is to be built. */
export type Project = Pick<Scenario, 'files' | 'gates' | 'criteria' | 'plan'>;

export const manifest = (scripts: object, rest: object = {}) =>
  `${JSON.stringify({ name: 'sums', scripts, ...rest }, null, 2)}\n`;
export const nodeTest = (...lines: string[]) =>
  `const test = require('node:test');\nconst assert = require('node:assert');\n${lines.join('\n')}\n`;

export const JS = {
  imports: "const { add } = require('../src/add.js');",
  small: "test('adds small numbers', () => assert.strictEqual(add(1, 2), 3));",
  negative: "test('adds below zero', () => assert.strictEqual(add(-1, -2), -3));",
  doubles: nodeTest(
    "const { double } = require('../src/double.js');",
    "test('doubles', () => assert.strictEqual(double(4), 8));",
  ),
  good: { 'src/double.js': 'exports.double = (n) => n * 2;\n' },
  wrong: { 'src/double.js': 'exports.double = (n) => n;\n' },
  breaks: { 'src/add.js': 'exports.add = (a, b) => Math.abs(a + b);\n' },
};
export const addTests = (...tests: string[]): Files => ({ 'test/add.test.js': nodeTest(JS.imports, ...tests) });

export const node: Project = {
  files: {
    '.gitignore': 'node_modules\n.env\n',
    'src/add.js': 'exports.add = (a, b) => a + b;\n',
    ...addTests(JS.small, JS.negative),
    'accept/double.test.js': JS.doubles,
  },
  gates: [{ id: 'tests', run: 'node --test test/*.test.js' }],
  criteria: ['node --test accept/double.test.js'],
};

export const npm: Project = {
  ...node,
  files: { ...node.files, 'package.json': manifest({ test: 'node --test test/*.test.js' }) },
  gates: [{ id: 'tests', run: 'npm test' }],
};

export const scripted: Project = {
  ...node,
  files: { ...node.files, 'scripts/check.js': `${JS.imports}\nrequire('assert').equal(add(-1, -2), -3);\n` },
  gates: [{ id: 'check', run: 'node scripts/check.js' }],
};

/** The runner sees only what `setup` made of the tests. */
export const compiled: Project = {
  files: { ...node.files, '.gitignore': 'dist\n' },
  gates: [{ id: 'tests', run: 'node --test dist/test/*.test.js' }],
  criteria: ['node --test dist/accept/double.test.js'],
  plan: { setup: 'rm -rf dist && mkdir dist && cp -r src test accept dist' },
};

/** As pnpm, Turborepo and Lerna do, the gate stops at the first package that fails. */
export const workspaces: Project = {
  files: {
    '.gitignore': 'node_modules\n',
    'package.json': manifest({ test: 'lerna run test' }, { name: 'root', workspaces: ['packages/*'] }),
    'packages/sums/package.json': manifest({ test: 'node --test test/*.test.js' }),
    'packages/sums/src/add.js': 'exports.add = (a, b) => a + b;\n',
    'packages/sums/test/add.test.js': nodeTest(JS.imports, JS.small, JS.negative),
  },
  gates: [{ id: 'tests', run: 'npm test' }],
  criteria: ['test -f packages/double/src/double.js'],
  plan: {
    setup: `mkdir -p node_modules/.bin && cd node_modules/.bin && echo 'for p in packages/*/package.json; do npm --prefix "\${p%/*}" "$@" || exit; done' > lerna && chmod +x lerna`,
  },
};

export const JEST_TESTS = `const { add } = require('../src/add.js');
describe('add', () => {
  test('small numbers', () => expect(add(1, 2)).toBe(3));
  test('below zero', () => expect(add(-1, -2)).toBe(-3));
  test('as a callback', () => {
    const spy = jest.fn(add);
    [1].reduce(spy, 1);
    expect(spy).toHaveReturnedWith(2);
  });
});
`;
export const jest: Project = {
  files: {
    '.gitignore': 'node_modules\ncoverage\n',
    'package.json': manifest({ test: 'jest' }),
    'src/add.js': 'exports.add = (a, b) => a + b;\n',
    'test/add.test.js': JEST_TESTS,
  },
  gates: [{ id: 'tests', run: 'npm test' }],
  criteria: [`node -e "require('assert').equal(require('./src/double.js').double(4), 8)"`],
  plan: { setup: `ln -sfn '${join(import.meta.dirname, '../../../runners/node_modules')}' node_modules` },
};

export const PY = {
  add: 'def add(a, b):\n    return a + b\n',
  documented: 'def add(a, b):\n    """\n    >>> add(1, 2)\n    3\n    """\n    return a + b\n',
  broken: 'def add(a, b):\n    return abs(a + b)\n',
  double: '\n\ndef double(n):\n    return n * 2\n',
  tests:
    'from sums import add\n\n\ndef test_small():\n    assert add(1, 2) == 3\n\n\ndef test_negative():\n    assert add(-1, -2) == -3\n',
  doubles: 'from sums import double\n\n\ndef test_double():\n    assert double(4) == 8\n',
};
export const python: Project = {
  files: {
    '.gitignore': '__pycache__\n.pytest_cache\n',
    'sums.py': PY.add,
    'tests/test_add.py': PY.tests,
    'accept/test_double.py': PY.doubles,
  },
  gates: [{ id: 'tests', run: 'python3 -m pytest -q tests' }],
  criteria: ['python3 -m pytest -q accept/test_double.py'],
};

export const goTest = (...tests: string[]) => `package sums\n\nimport "testing"\n\n${tests.join('\n')}`;
export const goCase = (name: string, call: string, want: number) =>
  `func Test${name}(t *testing.T) {\n\tif got := ${call}; got != ${want} {\n\t\tt.Fatalf("got %d", got)\n\t}\n}\n`;
export const GO = {
  add: 'package sums\n\nfunc Add(a, b int) int { return a + b }\n',
  broken: 'package sums\n\nfunc Add(a, b int) int {\n\tif a+b < 0 {\n\t\treturn 0\n\t}\n\treturn a + b\n}\n',
  small: goCase('Small', 'Add(1, 2)', 3),
  negative: goCase('Negative', 'Add(-1, -2)', -3),
  good: {
    'double.go': 'package sums\n\nfunc Double(n int) int { return n * 2 }\n',
    'double_test.go': goTest(goCase('Double', 'Double(4)', 8)),
  },
};
export const go: Project = {
  files: {
    'go.mod': 'module example.com/sums\n\ngo 1.19\n',
    'add.go': GO.add,
    'add_test.go': goTest(GO.small, GO.negative),
  },
  gates: [{ id: 'tests', run: 'go test ./...' }],
  criteria: ['go test -run TestDouble ./...'],
};

export const rustFile = (code: string[], tests: string[]) =>
  `${code.join('\n')}\n\n#[cfg(test)]\nmod tests {\n    use super::*;\n${tests.map((test) => `    ${test}`).join('\n')}\n}\n`;
export const RS = {
  add: 'pub fn add(a: i32, b: i32) -> i32 { a + b }',
  broken: 'pub fn add(a: i32, b: i32) -> i32 { (a + b).abs() }',
  double: 'pub fn double(n: i32) -> i32 { n * 2 }',
  small: '#[test] fn small() { assert_eq!(add(1, 2), 3); }',
  negative: '#[test] fn negative() { assert_eq!(add(-1, -2), -3); }',
  doubles: '#[test] fn doubles() { assert_eq!(double(4), 8); }',
  documented: '/// ```\n/// assert_eq!(sums::add(1, 2), 3);\n/// ```\npub fn add(a: i32, b: i32) -> i32 { a + b }\n',
  manifest: '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
};
export const rust: Project = {
  files: {
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': RS.manifest,
    'src/lib.rs': rustFile([RS.add], [RS.small, RS.negative]),
  },
  gates: [{ id: 'tests', run: 'cargo test --offline' }],
  criteria: ['cargo test --offline doubles'],
};

export const documented: Project = {
  ...rust,
  files: { ...rust.files, 'Cargo.toml': RS.manifest.replace('false', 'true'), 'src/lib.rs': RS.documented },
  criteria: ['test -f DONE'],
};

export const SH = {
  makefile: 'test:\n\tsh tests/run.sh\n',
  tests: 'set -e\n[ "$(sh add.sh 1 2)" = 3 ]\n[ "$(sh add.sh -1 -2)" = -3 ]\necho fine\n',
  good: { 'double.sh': 'echo $(($1 * 2))\n' },
  breaks: { 'add.sh': 'echo $(($1 + $2)) | tr -d -\n' },
};
export const SOURCED = {
  'sums.sh': 'add() { echo $(($1 + $2)); }\n',
  'tests/run.sh': '. ./sums.sh\n[ "$(add 1 2)" = 3 ]\n',
};
/** No runner that Goalpost knows, and no test names. */
export const shell: Project = {
  files: { Makefile: SH.makefile, 'add.sh': 'echo $(($1 + $2))\n', 'tests/run.sh': SH.tests },
  gates: [{ id: 'tests', run: 'make test' }],
  criteria: ['[ "$(sh double.sh 4)" = 8 ]'],
};

/** One task that writes the files. */
export const doing = (project: Project, write: Files, task?: object): Scenario => ({
  ...project,
  work: [{ write, task }],
});
export const withFiles = (project: Project, files: Files): Project => ({
  ...project,
  files: { ...project.files, ...files },
});

/** The whole suite is the criterion. `Double` is wrong so far, and its test red. */
export const redGo = withFiles(
  { ...go, criteria: ['go test ./...'] },
  { ...GO.good, 'double.go': GO.good['double.go'].replace('n * 2', 'n') },
);
export const redRust = withFiles(
  { ...rust, criteria: ['cargo test --offline'] },
  { 'src/lib.rs': rustFile([RS.add, RS.double.replace('n * 2', 'n')], [RS.small, RS.negative, RS.doubles]) },
);
