import type { Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { treeOf } from './objects.ts';
import { git } from './run.ts';
import { DIFF, type TreeChange, treeChanges } from './tree-changes.ts';

export type ChangedFile = Pick<TreeChange, 'path' | 'status'>;

/** Keeps a command line within what Windows allows. */
const PATHS_PER_CALL = 100;

export async function changedFiles(repo: Repo, from: Sha, to: Sha): Promise<ChangedFile[]> {
  const changes = await treeChanges(repo, await treeOf(repo, from), await treeOf(repo, to));
  return changes.map(({ path, status }) => ({ path, status }));
}

/** A unified diff. `paths` are literal, and an empty list of them gives an empty diff. */
export async function diffText(
  repo: Repo,
  from: Sha,
  to: Sha,
  { paths, context = 3 }: { paths?: string[]; context?: number } = {},
): Promise<string> {
  const args = ['--literal-pathspecs', ...DIFF, '-p', `-U${context}`, '--end-of-options', from, to, '--'];
  if (!paths) return (await git(repo, args)).stdout;
  let text = '';
  for (let start = 0; start < paths.length; start += PATHS_PER_CALL) {
    text += (await git(repo, [...args, ...paths.slice(start, start + PATHS_PER_CALL)])).stdout;
  }
  return text;
}
