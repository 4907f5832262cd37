import type { Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { createFacts } from './facts.ts';
import { fieldsOf, git, gitValue } from './run.ts';

export interface TreeEntry {
  mode: string;
  sha: Sha;
}

export const SUBMODULE_MODE = '160000';

const trees = createFacts<Sha>(4096);
const listings = createFacts<ReadonlyMap<string, TreeEntry>>(8);

/** Saves a later `treeOf` its process. */
export function noteTree(repo: Repo, treeish: Sha, tree: Sha): Sha {
  for (const id of [treeish, tree]) void trees(repo, [id], async () => tree);
  return tree;
}

export const treeOf = (repo: Repo, treeish: Sha): Promise<Sha> =>
  trees(repo, [treeish], async () => {
    const tree = await gitValue(repo, ['rev-parse', '--verify', '--end-of-options', `${treeish}^{tree}`]);
    return noteTree(repo, tree, tree);
  });

export const emptyTree = (repo: Repo): Promise<Sha> => gitValue(repo, ['mktree']);

/** The commit that a name stands for, if any. */
export const resolveCommit = async (where: Repo | string, name: string): Promise<Sha | undefined> =>
  (await gitValue(where, ['rev-parse', '-q', '--verify', `${name}^{commit}`], { expectedExits: [0, 1] })) || undefined;

/** Every file, link and submodule of a tree, by path. */
export async function listEntries(repo: Repo, treeish: Sha): Promise<ReadonlyMap<string, TreeEntry>> {
  const tree = await treeOf(repo, treeish);
  return listings(repo, [tree], async () => {
    const entries = new Map<string, TreeEntry>();
    for (const line of fieldsOf(await git(repo, ['ls-tree', '-r', '-z', tree]))) {
      const tab = line.indexOf('\t');
      entries.set(line.slice(tab + 1), { mode: line.slice(0, 6), sha: line.slice(tab - tree.length, tab) });
    }
    return entries;
  });
}

/** Submodules are not files, and are left out. */
export async function listFiles(repo: Repo, treeish: Sha): Promise<string[]> {
  const files: string[] = [];
  for (const [path, { mode }] of await listEntries(repo, treeish)) if (mode !== SUBMODULE_MODE) files.push(path);
  return files;
}

/** Paths that are not files in the tree are missing from the result. */
export async function readFiles(repo: Repo, treeish: Sha, paths: string[]): Promise<Map<string, Buffer>> {
  const files = new Map<string, Buffer>();
  if (paths.length === 0) return files;
  const entries = await listEntries(repo, treeish);
  const wanted = paths.flatMap((path) => {
    const entry = entries.get(path);
    return entry && entry.mode !== SUBMODULE_MODE ? [{ path, sha: entry.sha }] : [];
  });
  if (wanted.length === 0) return files;

  const input = wanted.map(({ sha }) => `${sha}\n`).join('');
  const { bytes } = await git(repo, ['cat-file', '--batch=%(objectsize)'], { input });
  let offset = 0;
  for (const { path } of wanted) {
    const start = bytes.indexOf('\n', offset) + 1;
    const size = Number(bytes.toString('latin1', offset, start));
    if (Number.isNaN(size)) throw new Error(`The repository lacks the content of ${path}.`);
    files.set(path, bytes.subarray(start, start + size));
    offset = start + size + 1;
  }
  return files;
}

export async function isAncestor(repo: Repo, commit: Sha, tip: Sha): Promise<boolean> {
  return (await git(repo, ['merge-base', '--is-ancestor', commit, tip], { expectedExits: [0, 1] })).exitCode === 0;
}
