import { mergeOf } from '../../../shared/lineage/select.ts';
import type { Sha } from '../../../shared/project.ts';
import { changesOf, criteriaOf, isExperimenting, landedTasks, sealedOf, taskOf } from '../../../shared/state/select.ts';
import type { TaskState } from '../../../shared/state/types.ts';
import type { Ask } from '../../agents/types.ts';
import { checkChange } from '../../proof/check-change.ts';
import { hasFirstPass } from '../../proof/claims.ts';
import type { ChangeToCheck } from '../../proof/types.ts';
import { parentOf } from '../../workspace/git/commit.ts';
import type { StepContext } from '../context.ts';
import type { TaskStep } from '../rules/step.ts';
import { ruleOnEmptyChange } from './empty-change.ts';
import { historyOf } from './history.ts';
import { recommitUnderPresentPlan } from './name-plan.ts';
import { predictLanding } from './predict-landing.ts';
import { tasksToRecheck } from './tasks-to-recheck.ts';

/** The landed tasks that `base` contains. The head may have moved on since the worker started. */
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
  const { candidate } = task;
  if (!candidate || !preflight) throw new Error(`${step.task} has nothing to check.`);
  const { base, commit, attempt: number } = candidate;
  const attempt = task.attempts[number - 1];

  const criteria = criteriaOf(ctx.state, task);
  const start = attempt?.prepared?.start;
  // Rulings are stored by scope. An amendment changes the scope, since an earlier ruling may no longer apply.
  const scope = `${step.task} attempt ${number}${task.reopenings ? ` reopened ${task.reopenings}` : ''}`;
  const context = ctx.proof(plan, scope);
  // A ruling outlasts a prediction, so the judge always reads the task's own commit.
  const ask: Ask = (question) => context.ask({ ...question, commit });
  const checkAs = (placed: Pick<ChangeToCheck, 'base' | 'commit' | 'earlier' | 'alsoCriteria' | 'isPredicted'>) =>
    checkChange(placed.isPredicted ? { ...context, ask } : context, preflight, {
      ...placed,
      ...historyOf(ctx.state, placed.earlier),
      task: task.definition,
      criteria,
      full: task.definition.checkpoint,
      answer: attempt?.answer,
      // An update's change is work that landed in earlier runs, so no worker is asked to justify it again.
      landed: mergeOf(ctx.state, step.task) !== undefined,
      previous: task.attempts.slice(0, number - 1).findLast(({ failures }) => failures)?.proof,
      best: isExperimenting(ctx.state, task) && start !== ctx.state.baseline ? start : undefined,
    });

  const predicted = task.phase === 'checking' && (await predictLanding(ctx, task, candidate));
  if (predicted) {
    const proof = await checkAs({ ...predicted, alsoCriteria: [], isPredicted: true });
    if (proof.failures.length) ctx.emit({ type: 'prediction-failed', task: step.task, commit });
    // A first pass may come of work that never lands, and would bind this task's dependants.
    else if (!hasFirstPass(proof, preflight, changesOf(landedTasks(ctx.state))))
      return ctx.emit({ type: 'change-checked', task: step.task, commit, covers: [], proof, isPredicted: true });
  }

  const landed = await landedUnder(ctx, base);
  const under = step.under.map((id) => taskOf(ctx.state, id));
  const covered = [...new Set([...landed.slice(task.landedBefore), ...under])];
  const rechecked = await tasksToRecheck(ctx.workspace.repo, candidate, covered);
  const earlier = [...new Set([...landed, ...under])];
  const alsoCriteria = [...new Set(rechecked.flatMap((other) => criteriaOf(ctx.state, other)))].filter(
    (id) => !criteria.includes(id),
  );
  const proof = await checkAs({ base, commit, earlier: changesOf(earlier), alsoCriteria });
  ctx.emit({
    type: 'change-checked',
    task: step.task,
    commit,
    covers: covered.map(({ definition }) => definition.id),
    proof: await ruleOnEmptyChange(ctx, task, { scope, under: earlier, proof }),
  });
}
