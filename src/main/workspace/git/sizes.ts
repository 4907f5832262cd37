import type { Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { listEntries, SUBMODULE_MODE } from './objects.ts';
import { gitValue } from './run.ts';

/** The bytes of each of these paths that is a file in the tree. Reads none of them. */
export async function sizesOf(repo: Repo, treeish: Sha, paths: string[]): Promise<Map<string, number>> {
  const entries = await listEntries(repo, treeish);
  const files = paths.filter((path) => (entries.get(path)?.mode ?? SUBMODULE_MODE) !== SUBMODULE_MODE);
  if (files.length === 0) return new Map();
  const input = files.map((path) => `${entries.get(path)?.sha}\n`).join('');
  const sizes = (await gitValue(repo, ['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n');
  return new Map(files.map((path, index) => [path, Number(sizes[index])]));
}
