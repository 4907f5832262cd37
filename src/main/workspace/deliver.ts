import { join } from 'node:path';
import type { Sha } from '../../shared/project.ts';
import { Refusal } from '../../shared/refusal.ts';
import { branchOf } from '../../shared/state/select.ts';
import { mergeForApply, moveCheckout } from './apply.ts';
import { remove } from './files.ts';
import { readGitConfig } from './git/config.ts';
import { isAncestor, resolveCommit } from './git/objects.ts';
import { GitError, git, gitValue } from './git/run.ts';
import { shareObjects } from './git/share-objects.ts';
import { holdObjects } from './prune.ts';
import type { Repo } from './types.ts';

const PUSH_MS = 10 * 60_000;

async function refusing<Result>(problem: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof GitError ? new Refusal(problem, error.stderr) : error;
  }
}

/** Brings a commit into the user's repository. The refspec says which ref, if any, is to hold it. */
async function fetchToProject({ gitDir, project }: Repo, refspec: string): Promise<void> {
  shareObjects(join(gitDir, 'lfs', 'objects'), join(project.gitCommonDir, 'lfs', 'objects'));
  const settings = [
    '-c',
    'protocol.file.allow=always',
    '-c',
    'protocol.version=2',
    '-c',
    'fetch.writeCommitGraph=false',
  ];
  const only = ['--no-tags', '--no-prune', '--no-write-fetch-head', '--no-auto-maintenance', '--no-recurse-submodules'];
  await git(project.root, [...settings, 'fetch', ...only, gitDir, refspec]);
}

/** Moves `goalpost/<run>` forward to `head`, or anywhere from `previous`. It never drops a commit that the user added. */
export async function publishBranch(repo: Repo, run: string, head: Sha, previous?: Sha): Promise<void> {
  const ref = `refs/heads/${branchOf(run)}`;
  await refusing(`Git could not move the branch ${branchOf(run)}.`, async () => {
    try {
      await fetchToProject(repo, `${head}:${ref}`);
    } catch {
      const present = await resolveCommit(repo.project.root, ref);
      if (present && (await isAncestor(repo, head, present)) && present !== previous) return;
      // Only Goalpost writes this ref, so a lock on it is what a killed git left.
      remove(join(repo.project.gitCommonDir, `${ref}.lock`));
      await fetchToProject(repo, `${present && present === previous ? '+' : ''}${head}:${ref}`);
    }
  });
}

/** Merges the result into what the user has checked out, or changes nothing. */
export function applyBranch(repo: Repo, run: string, head: Sha): Promise<{ target: string }> {
  return refusing(`Git could not apply ${branchOf(run)}, and nothing was changed.`, async () => {
    const { root } = repo.project;
    const [branch, current] = await Promise.all([
      gitValue(root, ['branch', '--show-current']),
      resolveCommit(root, 'HEAD'),
    ]);
    const target = branch || 'HEAD';
    if (current && (await isAncestor(repo, head, current))) return { target };
    await using _ = await holdObjects(repo);
    const merge = await mergeForApply(repo, run, { head, current, target, branch: branchOf(run) });
    await moveCheckout(repo, merge, () => fetchToProject(repo, merge.to));
    return { target };
  });
}

/** Pushes the branch as the user would, with their credentials and their pre-push hook, and never by force. */
export async function pushBranch({ project }: Repo, run: string): Promise<{ target: string }> {
  const branch = branchOf(run);
  const config = await readGitConfig(project.root);
  const remotes = (await gitValue(project.root, ['remote'])).split('\n').filter(Boolean);
  const preferred = [`branch.${project.branch}.pushremote`, 'remote.pushdefault', `branch.${project.branch}.remote`];
  const remote = [...preferred.map((key) => config.get(key)), 'origin', remotes.length === 1 && remotes[0]].find(
    (name) => name && remotes.includes(name),
  );
  if (!remote) {
    const problem = remotes.length === 0 ? 'The repository has no remote.' : 'It is not clear which remote to push to.';
    throw new Refusal(problem, `Push it yourself: git push REMOTE ${branch}`);
  }
  const args = [
    'push',
    '--no-follow-tags',
    '--no-recurse-submodules',
    '--',
    remote,
    `refs/heads/${branch}:refs/heads/${branch}`,
  ];
  const signal = AbortSignal.timeout(PUSH_MS);
  await refusing(`Git could not push ${branch} to ${remote}.`, () =>
    git(project.root, args, { hooks: true, signal }),
  ).catch((error: unknown) => {
    throw signal.aborted ? new Refusal(`Pushing to ${remote} did not end within ten minutes.`) : error;
  });
  return { target: `${remote}/${branch}` };
}
