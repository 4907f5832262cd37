import type { RunEvent } from '../../../shared/events.ts';
import { allTasksDone, sealedOf } from '../../../shared/state/select.ts';
import { commitTree } from '../../workspace/git/commit.ts';
import { gitValue } from '../../workspace/git/run.ts';
import { commitMessage } from '../commit-message.ts';
import type { StepContext } from '../context.ts';
import { addFixTask } from '../rules/fix-task.ts';

const TRAILER = '--format=%(trailers:key=Goalpost-Plan,valueonly)';

/** `verify` trusts only the plan that the last commit names, so an amendment that no commit followed gets an empty one. */
export async function recordAmendment({ state, workspace: { repo } }: StepContext): Promise<RunEvent[]> {
  const { id: run, head } = state;
  const { amendments, hash } = sealedOf(state);
  if (!amendments.length || !allTasksDone(state)) return [];
  if ((await gitValue(repo, ['log', '-1', TRAILER, head])) === hash) return [];

  const brief = 'Changes no file. Its commit names the plan as it was amended.';
  const added = addFixTask(state, 'person', { title: 'Record the amended plan', brief });
  const commit = await commitTree(repo, { run, tree: head, parent: head, message: commitMessage(state, added) });
  const { task } = added;
  return [
    added,
    { type: 'amendment-committed', task, change: { base: head, commit } },
    { type: 'task-landed', task, commit },
  ];
}
