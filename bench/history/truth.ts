import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import picomatch from 'picomatch';
import { borrowObjects, type Commit, gitIn, type Suite } from './commits.ts';
import { type Failures, readFailures } from './failures.ts';

const USUAL_TESTS = [
  '**/{test,tests,__tests__,spec,testdata}/**',
  '**/*.{test,spec}.*',
  '**/*_test.{go,py}',
  '**/{test_*,conftest}.py',
];
const TIME_LIMIT_MS = 600_000;

type Result = Failures & { passed: boolean };

/**
 * `red`: the commit fails its own suite where its parent did not, so it is no finished task.
 * `unmeasured`: the parent's suite fails before it has run its tests, so nothing says which of them passed.
 */
export type Truth = Failures & { kind: 'passes' | 'breaks' | 'red' | 'unmeasured' };

function newFailures(result: Result, parent: Result): Failures | undefined {
  const names = result.names.filter((name) => !parent.names.includes(name));
  const cutShort = result.cutShort || result.names.length === 0;
  return result.passed || (names.length === 0 && !cutShort) ? undefined : { names, files: result.files, cutShort };
}

/** Says which of its parent's tests a commit breaks, with git and the suite alone. */
export function openTruth(repo: string, { test, setup, tests = [] }: Suite) {
  const folder = mkdtempSync(join(tmpdir(), 'goalpost-history-'));
  const git = (...args: string[]) => gitIn(folder, '--literal-pathspecs', ...args);
  const isTest = picomatch([...USUAL_TESTS, ...tests], { dot: true });
  const shell = execa({ cwd: folder, env: { CI: '1' }, stdin: 'ignore', all: true, timeout: TIME_LIMIT_MS });
  git('init', '--quiet');
  borrowObjects(folder, repo);

  async function runSuite(sha: string, alter?: () => void): Promise<Result> {
    git('checkout', '--quiet', '--force', '--detach', sha);
    git('clean', '-ffdxq');
    if (setup) await shell('sh', ['-c', setup]);
    alter?.();
    const { all, failed } = await shell('sh', ['-c', test], { reject: false });
    return { ...readFailures(all), passed: !failed };
  }

  const asCommitted = new Map<string, Result>();
  async function runAsCommitted(sha: string): Promise<Result> {
    const result = asCommitted.get(sha) ?? (await runSuite(sha));
    asCommitted.set(sha, result);
    return result;
  }

  /** The old scripts go with the old tests, whose paths they may name. The dependencies stay new. */
  function restoreScripts(parent: string): void {
    const file = join(folder, 'package.json');
    if (!existsSync(file) || !git('ls-tree', parent, 'package.json')) return;
    const { scripts } = JSON.parse(git('show', `${parent}:package.json`));
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), scripts }));
  }

  function runOldTests({ sha, parent }: Commit): Promise<Result> {
    const changed = git('diff', '--name-only', '--no-renames', '-z', parent, sha).split('\0');
    const changedTests = changed.filter((path) => path && isTest(path));
    if (changedTests.length === 0 && !changed.includes('package.json')) return runAsCommitted(sha);
    return runSuite(sha, () => {
      // This also removes what the parent lacks, so a renamed file runs once, under its old name.
      if (changedTests.length > 0) git('restore', `--source=${parent}`, '--', ...changedTests);
      restoreScripts(parent);
    });
  }

  return {
    async of(commit: Commit): Promise<Truth> {
      const none = { names: [], files: [], cutShort: false };
      const parent = await runAsCommitted(commit.parent);
      if (newFailures(parent, parent)) return { kind: 'unmeasured', ...none };
      const own = newFailures(await runAsCommitted(commit.sha), parent);
      if (own) return { kind: 'red', ...own };
      const broken = newFailures(await runOldTests(commit), parent);
      return broken ? { kind: 'breaks', ...broken } : { kind: 'passes', ...none };
    },
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }),
  };
}
