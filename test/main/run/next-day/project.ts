import { type Bench, type BenchOptions, createBench, writeFiles } from '../../../support/bench.ts';
import { criterion, task } from '../../../support/plans.ts';
import { everyWorker } from '../../../support/script.ts';

export const testOf = (name: string, expression: string, expected: string) =>
  `const assert = require('node:assert');\nrequire('node:test')('${name}', () => {\n  assert.equal(${expression}, ${expected});\n});\n`;
export const passes = (expression: string) => `node -e "require('assert').ok(${expression})"`;

export const DOUBLE = {
  'double.js': "exports.double = (n) => require('./math.js').add(n, n);\n",
  'test/double.test.js': testOf('doubles', "require('../double.js').double(4)", '8'),
  'NEWS.md': 'Start\nDoubling\n',
};
export const HALF = { 'half.js': 'exports.half = (n) => n / 2;\n' };
export const HALVES = passes("require('./half.js').half(4) === 2");

/** What main does overnight: it breaks `double`, with no conflict, and changes an existing test. */
export const RENAME = {
  'math.js': 'exports.sum = (a, b) => a + b;\n',
  'test/math.test.js': testOf('sums', "require('../math.js').sum(2, 3)", '5'),
};
export const DOUBLE_BY_SUM = { 'double.js': DOUBLE['double.js'].replace('add', 'sum') };

/** A library whose plan adds `double`. */
export const library: BenchOptions = {
  files: {
    'NEWS.md': 'Start\n',
    'math.js': 'exports.add = (a, b) => a + b;\n',
    'test/math.test.js': testOf('adds', "require('../math.js').add(2, 3)", '5'),
  },
  plan: {
    goal: 'Add doubling',
    gates: [{ id: 'tests', run: 'node --test test/*.test.js' }],
    criteria: [criterion('doubles', passes("require('./double.js').double(2) === 4"))],
    tasks: [task('T1', ['doubles'])],
  },
  script: everyWorker({ write: DOUBLE }),
};

export const createLibrary = (options: BenchOptions = {}) => createBench({ ...library, ...options });

export function commit({ repo, git }: Bench, files: Record<string, string>, message = 'Mine'): string {
  writeFiles(repo, files);
  git('add', '--all');
  git('commit', '--quiet', '--message', message);
  return git('rev-parse', 'HEAD');
}

/** Commits on another branch, and goes back to main. */
export function commitOn(bench: Bench, branch: string, files: Record<string, string>): string {
  bench.git('switch', '--quiet', branch);
  const made = commit(bench, files);
  bench.git('switch', '--quiet', 'main');
  return made;
}
