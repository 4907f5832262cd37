import type { Change } from '../../../shared/project.ts';
import type { Candidate } from '../../../shared/state/attempt.ts';
import { predictTasksAhead } from '../../../shared/state/schedule/landing-order.ts';
import { changesOf, landedTasks } from '../../../shared/state/select.ts';
import type { TaskState } from '../../../shared/state/types.ts';
import { combineProofs } from '../../proof/outcome.ts';
import type { EarlierChange } from '../../proof/types.ts';
import { treeOf } from '../../workspace/git/objects.ts';
import type { StepContext } from '../context.ts';
import { moveChange, stackOnHead } from './rebase.ts';

/** The task's change as it will probably land, with all that would lie under it. Nothing where that tells no more than the change as it is. */
export async function predictLanding(
  ctx: StepContext,
  task: TaskState,
  own: Candidate,
): Promise<(Change & { earlier: EarlierChange[] }) | undefined> {
  const ahead = predictTasksAhead(ctx.state, task);
  if (!ahead) return undefined;
  const earlier = changesOf(landedTasks(ctx.state));
  const stacked = await stackOnHead(ctx, ahead);
  if (!stacked) return undefined;
  for (const { task, own, ...placed } of stacked.layers)
    earlier.push({ task: task.definition, ...placed, proof: own.proof ?? combineProofs() });

  const base = stacked.top;
  const { repo } = ctx.workspace;
  const baseTree = await treeOf(repo, base);
  if (baseTree === (await treeOf(repo, own.base))) return undefined;
  const { commit, conflicts } = await moveChange(ctx, task, own, base);
  return conflicts.length || baseTree === (await treeOf(repo, commit)) ? undefined : { base, commit, earlier };
}
