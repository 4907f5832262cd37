import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Project, Sha } from '../../../shared/project.ts';
import type { Repo } from '../types.ts';
import { noteTree, treeOf } from './objects.ts';
import { git, gitValue } from './run.ts';

export const runRefs = (run: string): string => `refs/goalpost/${run}`;
export const baselineRef = (run: string): string => `${runRefs(run)}/baseline`;

export const identityEnvironment = ({ name, email }: Project['identity']) => ({
  GIT_AUTHOR_NAME: name,
  GIT_AUTHOR_EMAIL: email,
  GIT_COMMITTER_NAME: name,
  GIT_COMMITTER_EMAIL: email,
});

/** A commit that no ref holds. */
export async function writeCommit(
  repo: Repo,
  treeish: Sha,
  parents: Sha[],
  message: string,
  date?: string,
): Promise<Sha> {
  const tree = await treeOf(repo, treeish);
  const commit = await gitValue(repo, ['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], {
    input: `${message.replaceAll('\0', '').trimEnd()}\n`,
    env: {
      ...identityEnvironment(repo.project.identity),
      ...(date && { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }),
    },
  });
  noteTree(repo, commit, tree);
  return commit;
}

export async function setRef(repo: Repo, ref: string, commit: Sha): Promise<void> {
  // A run's refs have one writer, so a lock is what a killed git left.
  rmSync(join(repo.gitDir, `${ref}.lock`), { force: true });
  await git(repo, ['update-ref', ref, commit]);
}

/** Commits as the user, with no hooks and no signature, and keeps the commit under a ref of the run. */
export async function commitTree(
  repo: Repo,
  { run, tree, parent, message }: { run: string; tree: Sha; parent: Sha; message: string },
): Promise<Sha> {
  const commit = await writeCommit(repo, tree, [parent], message);
  await setRef(repo, `${runRefs(run)}/${commit}`, commit);
  return commit;
}
