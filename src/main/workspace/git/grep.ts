import type { Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { fieldsOf, git } from './run.ts';

/** The text files of a commit that hold any of some single lines of text, in either case. */
export async function findFilesWith(repo: Repo, commit: Sha, texts: string[]): Promise<string[]> {
  const found = await git(repo, ['grep', '-lzFIi', '-f', '-', commit], {
    input: texts.join('\n'),
    expectedExits: [0, 1],
  });
  return fieldsOf(found).map((name) => name.slice(commit.length + 1));
}
