import { fieldsOf, git } from './run.ts';

/** What differs from HEAD in one of the user's folders. `code` is git's two letters, for the index and the file. */
export async function readStatus(root: string): Promise<{ path: string; code: string }[]> {
  const args = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=dirty'];
  return fieldsOf(await git(root, args)).map((line) => ({ path: line.slice(3), code: line.slice(0, 2) }));
}
