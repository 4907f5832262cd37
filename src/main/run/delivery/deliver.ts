import { resultOf } from '../../../shared/lineage/select.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { openRunLog, type RunLog } from '../../store/run-log.ts';
import { listRunsOfWork } from '../../store/runs.ts';
import { applyBranch, offerUpdate } from '../../workspace/delivery/apply.ts';
import { findOwnCommit, publishBranch, renameBranch } from '../../workspace/delivery/branch.ts';
import { pushBranch } from '../../workspace/delivery/remote.ts';
import { requireSameRepository } from '../../workspace/delivery/target.ts';
import { openRepo } from '../../workspace/repo.ts';
import type { Repo } from '../../workspace/types.ts';
import { firstRunOf, requireNotOvertaken } from '../lineage/latest.ts';
import type { Watcher } from './check-merged.ts';

/** Gives the branch another name, in every run that shares it. */
async function rename({ store, state }: RunLog, repo: Repo, branch: string): Promise<void> {
  const before = state.branch;
  if (state.pullRequest) throw new Refusal(`${before} has a pull request, which would stay with the old name.`);
  await renameBranch(repo, before, branch);
  for (const { run } of listRunsOfWork(store, firstRunOf(state)).reverse()) {
    openRunLog(store, run).transact((state) => (state.branch === before ? [{ type: 'branch-renamed', branch }] : []));
  }
}

/** Refuses unless the branch holds this run's result and nothing more. */
async function openResult(log: RunLog, verb: 'apply' | 'push', name = log.state.branch): Promise<Repo> {
  log.catchUp();
  const { id, project, branch, head, published, landed } = log.state;
  if (!landed.length) throw new Refusal(`Nothing has landed in ${id}, so there is nothing to ${verb}.`);
  requireNotOvertaken(log);
  const repo = await openRepo(log.store.home, project);
  await requireSameRepository(repo);
  if (await findOwnCommit(repo, branch, head))
    throw new Refusal(`${branch} has commits that no audit has seen. Nothing was changed.`, offerUpdate(id));
  if (name !== branch) await rename(log, repo, name);
  try {
    await publishBranch(repo, name, head, published);
    log.transact((state) => (state.head === head && published !== head ? [{ type: 'branch-published', head }] : []));
  } catch (error) {
    // The user may have the branch checked out. Only the head is needed.
    if (!(error instanceof Refusal)) throw error;
  }
  return repo;
}

/** Merges what has landed into the folder's current branch, or throws a Refusal and changes nothing. */
export async function applyRun(log: RunLog, watcher: Watcher = {}): Promise<{ target: string; wasApplied: boolean }> {
  const repo = await openResult(log, 'apply');
  const result = resultOf(log.state);
  const applied = await applyBranch(repo, result, async (commit, target) =>
    (await import('./check-merged.ts')).checkMerged(log, repo, commit, target, watcher),
  );
  log.append({ type: 'delivered', how: 'applied', head: result.head, target: applied.target });
  return applied;
}

/** `name` renames the branch first. */
export async function pushRun(log: RunLog, name?: string): Promise<{ target: string }> {
  const repo = await openResult(log, 'push', name);
  log.catchUp();
  const { branch, head } = log.state;
  const { target } = await pushBranch(repo, branch, head);
  log.append({ type: 'delivered', how: 'pushed', head, target });
  return { target };
}
