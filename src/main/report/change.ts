import type { Change } from '../../shared/project.ts';
import { diffText } from '../workspace/git/diff.ts';
import { fieldsOf, git } from '../workspace/git/run.ts';
import { DIFF } from '../workspace/git/tree-changes.ts';
import type { Repo } from '../workspace/types.ts';

export const LARGEST_DIFF = 2 ** 21;
/** Most files then come whole, so that a change inside a long comment or string is coloured as one. */
const WIDE_CONTEXT = 2000;

/** A diff for a person to read. */
export async function readableDiff(repo: Repo, { base, commit }: Change, paths?: string[]): Promise<string> {
  const wide = await diffText(repo, base, commit, { paths, context: WIDE_CONTEXT });
  return wide.length > LARGEST_DIFF ? diffText(repo, base, commit, { paths }) : wide;
}

/** The lines that each file gains and loses. A binary file has none. */
export async function countLines(repo: Repo, { base, commit }: Change) {
  const rows = fieldsOf(await git(repo, [...DIFF, '-z', '--numstat', '--end-of-options', base, commit]));
  return new Map(
    rows.map((row) => {
      const [added, removed, ...path] = row.split('\t');
      return [path.join('\t'), { added: Number(added) || 0, removed: Number(removed) || 0 }];
    }),
  );
}
