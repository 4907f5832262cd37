import { Refusal } from '../../shared/refusal.ts';
import type { RunLog } from '../store/run-log.ts';
import { applyBranch, publishBranch, pushBranch } from '../workspace/deliver.ts';
import { openRepo } from '../workspace/repo.ts';

async function deliver(log: RunLog, how: 'applied' | 'pushed'): Promise<{ target: string }> {
  log.catchUp();
  const { id, project, head, published, landed } = log.state;
  if (!landed.length)
    throw new Refusal(`Nothing has landed in ${id}, so there is nothing to ${how === 'applied' ? 'apply' : 'push'}.`);
  const repo = await openRepo(log.store.home, project);
  await publishBranch(repo, id, head, published).catch((error: unknown) => {
    // The user may have the branch checked out, or a commit of their own on it. A merge needs only the head.
    if (how === 'pushed' || !(error instanceof Refusal)) throw error;
  });
  const { target } = how === 'applied' ? await applyBranch(repo, id, head) : await pushBranch(repo, id);
  log.append({ type: 'delivered', how, head, target });
  return { target };
}

/** Merges what has landed into the folder's current branch, or throws a Refusal and changes nothing. */
export const applyRun = (log: RunLog) => deliver(log, 'applied');

export const pushRun = (log: RunLog) => deliver(log, 'pushed');
