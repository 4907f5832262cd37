import type { RunEvent } from '../../../shared/events.ts';
import type { Sha } from '../../../shared/project.ts';
import { attemptOf, sealedOf } from '../../../shared/state/select.ts';
import type { TaskState } from '../../../shared/state/types.ts';
import { commitTree } from '../../workspace/git/commit.ts';
import { gitValue } from '../../workspace/git/run.ts';
import { commitMessage } from '../commit-message.ts';
import type { StepContext } from '../context.ts';

const TRAILER = '--format=%(trailers:key=Goalpost-Plan,valueonly)';

/** `verify` trusts only the plan that the last commit names. */
export async function namesPresentPlan({ state, workspace }: StepContext, commit: Sha): Promise<boolean> {
  const { amendments, hash } = sealedOf(state);
  return !amendments.length || (await gitValue(workspace.repo, ['log', '-1', TRAILER, commit])) === hash;
}

/** A change that was committed before the plan was amended, or got its hidden checks, is committed again to name it. */
export async function recommitUnderPresentPlan(ctx: StepContext, task: TaskState): Promise<RunEvent | undefined> {
  const { candidate, definition } = task;
  if (!candidate || (await namesPresentPlan(ctx, candidate.commit))) return undefined;
  const { base, stack } = candidate;
  const message = commitMessage(ctx.state, task, attemptOf(task)?.answer?.summary);
  const commit = await commitTree(ctx.workspace.repo, {
    run: ctx.state.id,
    tree: candidate.commit,
    parent: base,
    message,
  });
  return { type: 'change-rebased', task: definition.id, change: { base, commit }, stack };
}
