import type { Sha } from '../../shared/project.ts';
import { scratchIndex } from '../workspace/git/index-file.ts';
import { listEntries } from '../workspace/git/objects.ts';
import { asFields, git, gitValue } from '../workspace/git/run.ts';
import type { Repo } from '../workspace/types.ts';
import type { LaidFile } from './apparatus/types.ts';

/** The tree of a commit with the files written into it. Unlike laid files, these are there when `setup` runs. */
export async function writeTree(repo: Repo, commit: Sha, files: LaidFile[]): Promise<Sha> {
  using scratch = scratchIndex(repo);
  const entries = await listEntries(repo, commit);
  const lines: string[] = [];
  for (const { path, content } of files) {
    const blob =
      content === null ? undefined : await gitValue(repo, ['hash-object', '-w', '--stdin'], { input: content });
    lines.push(
      blob ? `${entries.get(path)?.mode ?? '100644'} ${blob}\t${path}` : `0 ${'0'.repeat(commit.length)}\t${path}`,
    );
  }
  await git(repo, ['read-tree', commit], scratch);
  await git(repo, ['update-index', '-z', '--index-info'], { index: scratch.index, input: asFields(lines) });
  return gitValue(repo, ['write-tree'], scratch);
}
