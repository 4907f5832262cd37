import type { Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { scratchIndex } from './index-file.ts';
import { listEntries, noteTree, type TreeEntry, treeOf } from './objects.ts';
import { asFields, git, gitValue } from './run.ts';

/** The tree of `onto` with these entries put in. A path with none is removed. */
export async function editTree(repo: Repo, onto: Sha, edits: Map<string, TreeEntry | undefined>): Promise<Sha> {
  if (edits.size === 0) return treeOf(repo, onto);
  using scratch = scratchIndex(repo);
  await git(repo, ['read-tree', onto], scratch);
  const removal = { mode: '0', sha: '0'.repeat(onto.length) };
  const lines = [...edits].map(([path, { mode, sha } = removal]) => `${mode} ${sha}\t${path}`);
  await git(repo, ['update-index', '-z', '--index-info'], { index: scratch.index, input: asFields(lines) });
  const tree = await gitValue(repo, ['write-tree'], scratch);
  return noteTree(repo, tree, tree);
}

/** The tree of `onto` with these paths as they are in `from`, and removed where it lacks them. */
export async function overlayTree(repo: Repo, onto: Sha, from: Sha, paths: string[]): Promise<Sha> {
  const entries = await listEntries(repo, from);
  return editTree(repo, onto, new Map(paths.map((path) => [path, entries.get(path)])));
}
