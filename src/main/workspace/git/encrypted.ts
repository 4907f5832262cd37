import { posix } from 'node:path';
import type { Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { changedFiles } from './diff.ts';
import { scratchIndex } from './index-file.ts';
import { listFiles, readFiles } from './objects.ts';
import { asFields, fieldsOf, git } from './run.ts';

/** The filters of git-crypt, transcrypt, git-agecrypt, sops and strongbox. */
const ENCRYPTING = /crypt|sops|strongbox|secret|vault/i;

async function encryptedIn(repo: Repo, treeish: Sha, paths: string[]): Promise<string[]> {
  const rules = (await listFiles(repo, treeish)).filter((path) => posix.basename(path) === '.gitattributes');
  const texts = [...(await readFiles(repo, treeish, rules)).values()];
  if (!texts.some((text) => ENCRYPTING.test(text.toString()))) return [];
  using scratch = scratchIndex(repo);
  await git(repo, ['read-tree', treeish], scratch);
  const asked = { index: scratch.index, input: asFields(paths) };
  // Three fields a file: its path, the attribute and the value.
  const fields = fieldsOf(await git(repo, ['check-attr', '--cached', '-z', '--stdin', 'filter'], asked));
  return paths.filter((_, index) => ENCRYPTING.test(fields[index * 3 + 2] ?? ''));
}

/** The files that a change writes although the project stores them encrypted. Goalpost has no key, and runs no filter. */
export async function writtenInPlainText(repo: Repo, base: Sha, tree: Sha): Promise<string[]> {
  const written = (await changedFiles(repo, base, tree)).flatMap(({ path, status }) =>
    status === 'deleted' ? [] : path,
  );
  // A rule counts whether the change removes it or adds it.
  const found = await Promise.all([base, tree].map((rules) => encryptedIn(repo, rules, written)));
  return [...new Set(found.flat())];
}
