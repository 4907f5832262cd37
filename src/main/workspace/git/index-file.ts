import { randomUUID } from 'node:crypto';
import { copyFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { statOf } from '../files.ts';
import type { Repo } from '../types.ts';
import { asFields, type GitOptions, git, gitValue } from './run.ts';

/** The path for an index that lasts as long as one operation. */
export function scratchIndex(repo: Repo): { index: string } & Disposable {
  const index = join(repo.gitDir, `index-${randomUUID()}`);
  return { index, [Symbol.dispose]: () => rmSync(index, { force: true }) };
}

export const indexOf = (folder: string): Promise<string> =>
  gitValue(folder, ['rev-parse', '--path-format=absolute', '--git-path', 'index']);

export function copyIndex(from: string, to: string): void {
  const stats = statOf(from);
  if (!stats) return;
  copyFileSync(from, to);
  // Git trusts a file's recorded size and time only if the index is younger than the file.
  utimesSync(to, stats.atime, stats.mtime);
}

/** Makes the index hold these paths as they are on disk, and lack those that are not there. */
export async function stage(where: Repo | string, paths: string[], options: GitOptions): Promise<void> {
  const args = ['update-index', '--no-split-index', '--add', '--remove', '--replace', '-z', '--stdin'];
  await git(where, args, { ...options, input: asFields(paths) });
}

export async function unstage(repo: Repo, paths: string[], options: GitOptions): Promise<void> {
  await git(repo, ['update-index', '--force-remove', '-z', '--stdin'], { ...options, input: asFields(paths) });
}
