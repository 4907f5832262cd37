import type { Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { createFacts } from './facts.ts';
import { fieldsOf, git } from './run.ts';

export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'deleted';
}

const changes = createFacts<ChangedFile[]>(64);
const DIFF = ['diff-tree', '-r', '--no-renames', '--no-ext-diff', '--no-textconv'];
/** Keeps a command line within what Windows allows. */
const PATHS_PER_CALL = 100;

export async function changedFiles(repo: Repo, from: Sha, to: Sha): Promise<ChangedFile[]> {
  if (from === to) return [];
  const files = await changes(repo, [from, to], async () => {
    const fields = fieldsOf(await git(repo, [...DIFF, '-z', '--name-status', '--end-of-options', from, to, '--']));
    return fields.flatMap((letter, index): ChangedFile[] => {
      if (index % 2 === 1) return [];
      const status = letter === 'A' ? 'added' : letter === 'D' ? 'deleted' : 'modified';
      return [{ path: fields[index + 1] ?? '', status }];
    });
  });
  return [...files];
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
