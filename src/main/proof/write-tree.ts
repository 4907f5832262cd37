import type { Sha } from '../../shared/project.ts';
import { scratchIndex } from '../workspace/git/index-file.ts';
import { listEntries } from '../workspace/git/objects.ts';
import { asFields, git, gitValue } from '../workspace/git/run.ts';
import type { Repo } from '../workspace/types.ts';
import type { LaidFile } from './apparatus/types.ts';
import { LINK_MODE } from './trees.ts';

function modeOf({ content, isLink }: LaidFile, present?: string): string {
  if (isLink) return LINK_MODE;
  const isScript = Buffer.from(content?.slice(0, 2) ?? '').toString() === '#!';
  return isScript || present === '100755' ? '100755' : '100644';
}

/** The tree of a commit with the files written into it. Unlike laid files, these are there when `setup` runs. */
export async function writeTree(repo: Repo, commit: Sha, files: LaidFile[]): Promise<Sha> {
  using scratch = scratchIndex(repo);
  const entries = await listEntries(repo, commit);
  const lines: string[] = [];
  for (const file of files) {
    const { path, content } = file;
    const blob =
      content === null ? undefined : await gitValue(repo, ['hash-object', '-w', '--stdin'], { input: content });
    lines.push(
      blob ? `${modeOf(file, entries.get(path)?.mode)} ${blob}\t${path}` : `0 ${'0'.repeat(commit.length)}\t${path}`,
    );
  }
  await git(repo, ['read-tree', commit], scratch);
  await git(repo, ['update-index', '-z', '--index-info'], { index: scratch.index, input: asFields(lines) });
  // Awaited here, since the index is removed as the function returns.
  return await gitValue(repo, ['write-tree'], scratch);
}
