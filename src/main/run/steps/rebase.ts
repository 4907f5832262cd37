import type { RunEvent } from '../../../shared/events.ts';
import type { Change, Sha } from '../../../shared/project.ts';
import type { Candidate, StackEntry } from '../../../shared/state/attempt.ts';
import { signatureOf, stackFor } from '../../../shared/state/schedule/look-ahead.ts';
import { originalOf, taskOf } from '../../../shared/state/select.ts';
import type { TaskState } from '../../../shared/state/types.ts';
import { rebaseTree } from '../../workspace/git/rebase.ts';
import { commitTask } from '../commit-task.ts';
import type { StepContext } from '../context.ts';
import type { TaskStep } from '../rules/step.ts';

/** A task's change as a commit on `onto`, with conflict markers in the files that did not merge. */
export async function moveChange(ctx: StepContext, task: TaskState, change: Candidate, onto: Sha) {
  if (change.base === onto) return { commit: change.commit, conflicts: [] };
  const { repo } = ctx.workspace;
  const { tree, conflicts } = await rebaseTree(repo, originalOf(task, change), onto);
  return { commit: await commitTask(repo, ctx.state, task, { tree, parent: onto }), conflicts };
}

/** The tasks' changes, each on the one before and the first on the head. Nothing if one does not merge. */
export async function stackOnHead(ctx: StepContext, tasks: TaskState[]) {
  // Read before any `await`, since the tasks may land or change while git works.
  const changes = tasks.flatMap((task) => (task.candidate ? { task, own: task.candidate } : []));
  const layers: (Change & { task: TaskState; own: Candidate })[] = [];
  let top = ctx.state.head;
  for (const { task, own } of changes) {
    const { commit, conflicts } = await moveChange(ctx, task, own, top);
    if (conflicts.length) return undefined;
    layers.push({ task, own, base: top, commit });
    top = commit;
  }
  return { top, layers };
}

/** The head plus the task's dependencies that have not landed, or an event that says why that commit cannot be made. */
export async function buildBase(
  ctx: StepContext,
  task: TaskState,
): Promise<{ base: Sha; stack: StackEntry[] } | RunEvent> {
  const needs = stackFor(ctx.state, task);
  const signature = needs ? signatureOf(ctx.state, needs) : 'a need is not ready';
  const failed: RunEvent = { type: 'look-ahead-failed', task: task.definition.id, signature };
  if (!needs) return failed;

  const stacked = await stackOnHead(ctx, needs);
  if (!stacked) return failed;
  return {
    base: stacked.top,
    stack: stacked.layers.map(({ task, own }) => ({ task: task.definition.id, attempt: own.attempt })),
  };
}

export async function rebase(ctx: StepContext, step: Extract<TaskStep, { kind: 'rebase' }>): Promise<void> {
  const task = taskOf(ctx.state, step.task);
  const { candidate } = task;
  if (!candidate) throw new Error(`${step.task} has no change to rebase.`);
  const target = step.onto ? { base: step.onto, stack: [] } : await buildBase(ctx, task);
  if ('type' in target) return ctx.emit(target);

  const { commit, conflicts } = await moveChange(ctx, task, candidate, target.base);
  const change: Change = { base: target.base, commit };
  ctx.emit(
    conflicts.length
      ? { type: 'rebase-conflicted', task: step.task, onto: target.base }
      : { type: 'change-rebased', task: step.task, change, stack: target.stack },
  );
}
