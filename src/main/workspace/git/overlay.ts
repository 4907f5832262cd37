import type { Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { scratchIndex } from './index-file.ts';
import { listEntries, noteTree, treeOf } from './objects.ts';
import { asFields, git, gitValue } from './run.ts';

/** The tree of `onto` with these paths as they are in `from`, and removed where it lacks them. */
export async function overlayTree(repo: Repo, onto: Sha, from: Sha, paths: string[]): Promise<Sha> {
  if (paths.length === 0) return treeOf(repo, onto);
  using scratch = scratchIndex(repo);
  const entries = await listEntries(repo, from);
  await git(repo, ['read-tree', onto], scratch);
  const lines = paths.map((path) => {
    const { mode, sha } = entries.get(path) ?? { mode: '0', sha: '0'.repeat(from.length) };
    return `${mode} ${sha}\t${path}`;
  });
  await git(repo, ['update-index', '-z', '--index-info'], { index: scratch.index, input: asFields(lines) });
  const tree = await gitValue(repo, ['write-tree'], scratch);
  return noteTree(repo, tree, tree);
}
