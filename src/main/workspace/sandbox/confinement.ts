import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { homePaths, runPaths } from '../../store/paths.ts';
import { parentsOf } from '../checkout/folder.ts';
import { runsIn } from '../git/commit.ts';
import type { CheckoutUse, Confinement, Repo } from '../types.ts';
import { cacheFolder, createCacheFolder } from './environment.ts';

interface Places {
  home: string;
  run: string;
  repo: Repo;
  checkouts: string;
  tmp: string;
  denyRead: string[];
}

const CREDENTIALS = [
  '.ssh',
  '.netrc',
  '.git-credentials',
  '.git-credential-cache',
  '.cache/git/credential',
  '.config/git/credentials',
  '.config/gh',
  '.config/hub',
  '.config/glab-cli',
  '.claude/.credentials.json',
  '.codex/auth.json',
];

export const realPaths = (paths: string[]): string[] => [
  ...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync.native(path))),
];

/** Gives what a process in a checkout of each use may not read, and may write. */
export function createConfiner({ home, run, repo, checkouts, tmp, denyRead }: Places) {
  const { sessions, artifacts } = runPaths(home, run);
  const records = [homePaths(home).database, sessions, artifacts];
  const checkers = parentsOf(checkouts, tmp, 'checker');
  // A sandbox can deny only what exists when it starts.
  for (const folder of [...records, ...checkers]) mkdirSync(folder, { recursive: true });
  for (const use of ['worker', 'reader', 'checker'] as const) createCacheFolder(home, use);

  return (use: CheckoutUse): Confinement => {
    // They may be runs of the same plan.
    const otherRuns = runsIn(repo).filter((other) => other !== run);
    return {
      denyRead: realPaths([
        ...records,
        ...checkers,
        ...(use === 'checker' ? [] : [cacheFolder(home, 'checker')]),
        ...otherRuns.map((other) => runPaths(home, other).root),
        join(repo.project.folder, '.goalpost'),
        // A remote's address may hold a token.
        join(repo.project.gitCommonDir, 'config'),
        ...CREDENTIALS.map((path) => join(homedir(), path)),
        ...denyRead,
      ]),
      writable: realPaths([cacheFolder(home, use)]),
      gitDir: realpathSync.native(repo.gitDir),
    };
  };
}
