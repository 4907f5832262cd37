import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sha } from '../../../shared/project.ts';
import { statInside } from '../files.ts';
import type { Repo } from '../types.ts';
import type { Merged } from './rebase.ts';
import { git } from './run.ts';

export interface MergeSide {
  commit: Sha;
  /** A valid branch name. */
  name: string;
}

/** `git merge-tree` labels each side with a commit's id. */
const MARKER = /^(<{7}|>{7}) [0-9a-f]{40,64}/gm;

/**
 * Makes a checkout of a merged tree look as `git merge` would have left it, so that `git status`, `git diff` and
 * `git log --merge` work there. Each side is a branch, and the conflict markers carry its name.
 */
export async function leaveMergeUnfinished(
  repo: Repo,
  root: string,
  { conflicts, stages = [] }: Merged,
  { ours, theirs }: { ours: MergeSide; theirs: MergeSide },
): Promise<void> {
  const files = {
    [`refs/heads/${ours.name}`]: ours.commit,
    [`refs/heads/${theirs.name}`]: theirs.commit,
    HEAD: `ref: refs/heads/${ours.name}`,
    MERGE_HEAD: theirs.commit,
    MERGE_MSG: `Merge ${theirs.name} into ${ours.name}`,
  };
  for (const [path, text] of Object.entries(files)) writeFileSync(join(root, '.git', path), `${text}\n`);

  // A path's merged entry must go before its stages can be added. Mode 0 removes it.
  const removals = stages.map((entry) => entry.replace(/^\d+ (\w+) \d/, '0 $1 0'));
  await git(repo, ['update-index', '-z', '--index-info'], {
    workTree: root,
    index: join(root, '.git', 'index'),
    input: [...removals, ...stages].map((entry) => `${entry}\0`).join(''),
  });

  for (const path of conflicts.filter((path) => statInside(root, path)?.isFile())) {
    // Latin-1 gives every other byte back as it was, whatever the file's encoding.
    const text = readFileSync(join(root, path), 'latin1');
    const named = text.replace(MARKER, (_, mark: string) => `${mark} ${(mark.startsWith('<') ? ours : theirs).name}`);
    writeFileSync(join(root, path), named, 'latin1');
  }
}
