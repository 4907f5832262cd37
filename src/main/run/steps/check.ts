import { mergeOf } from '../../../shared/lineage/select.ts';
import type { Sha } from '../../../shared/project.ts';
import { criteriaOf, isExperimenting, landedTasks, sealedOf, taskOf } from '../../../shared/state/select.ts';
import type { TaskState } from '../../../shared/state/types.ts';
import { checkChange } from '../../proof/check-change.ts';
import { parentOf } from '../../workspace/git/commit.ts';
import type { StepContext } from '../context.ts';
import type { TaskStep } from '../rules/step.ts';
import { ruleOnEmptyChange } from './empty-change.ts';
import { historyOf } from './history.ts';
import { recommitUnderPresentPlan } from './name-plan.ts';
import { tasksToRecheck } from './tasks-to-recheck.ts';

/** The landed tasks that `base` holds. The head may have moved on since the worker started. */
async function landedUnder({ state, workspace }: StepContext, base: Sha): Promise<TaskState[]> {
  const landed = landedTasks(state);
  const heads = [state.baseline, ...landed.map(({ candidate }) => candidate?.commit)];
  let fork = base;
  while (!heads.includes(fork)) fork = await parentOf(workspace.repo, fork);
  return landed.slice(0, heads.indexOf(fork));
}

export async function check(ctx: StepContext, step: Extract<TaskStep, { kind: 'check' }>): Promise<void> {
  const task = taskOf(ctx.state, step.task);
  const recommitted = await recommitUnderPresentPlan(ctx, task);
  if (recommitted) return ctx.emit(recommitted);

  const { plan, preflight } = sealedOf(ctx.state);
  if (!task.candidate || !preflight) throw new Error(`${step.task} has nothing to check.`);
  const { base, commit, attempt: number } = task.candidate;
  const attempt = task.attempts[number - 1];

  const landed = await landedUnder(ctx, base);
  const under = step.under.map((id) => taskOf(ctx.state, id));
  const covered = [...new Set([...landed.slice(task.landedBefore), ...under])];
  const rechecked = await tasksToRecheck(ctx.workspace.repo, task.candidate, covered);
  const criteria = criteriaOf(ctx.state, task);
  const start = attempt?.prepared?.start;
  const earlier = [...new Set([...landed, ...under])];
  // Rulings are kept by their scope, and one from before an amendment may not hold under it.
  const scope = `${step.task} attempt ${number}${task.reopenings ? ` reopened ${task.reopenings}` : ''}`;

  const proof = await checkChange(ctx.proof(plan, scope), preflight, {
    ...historyOf(ctx.state, earlier),
    base,
    commit,
    task: task.definition,
    criteria,
    alsoCriteria: [...new Set(rechecked.flatMap((other) => criteriaOf(ctx.state, other)))].filter(
      (id) => !criteria.includes(id),
    ),
    full: task.definition.checkpoint,
    answer: attempt?.answer,
    // An update's change is the whole branch, whose workers have had their say.
    landed: mergeOf(ctx.state, step.task) !== undefined,
    previous: task.attempts.slice(0, number - 1).findLast(({ failures }) => failures)?.proof,
    best: isExperimenting(ctx.state, task) && start !== ctx.state.baseline ? start : undefined,
  });
  ctx.emit({
    type: 'change-checked',
    task: step.task,
    commit,
    covers: covered.map(({ definition }) => definition.id),
    proof: await ruleOnEmptyChange(ctx, task, { scope, under: earlier, proof }),
  });
}
