import type { RunEvent } from '../../../shared/events.ts';
import type { Plan } from '../../../shared/plan.ts';
import { describePlanChange } from '../../../shared/planning/diff.ts';
import { hashPlan } from '../../../shared/planning/hash.ts';
import { planProblems } from '../../../shared/planning/problems.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { landedTasks, sealedOf } from '../../../shared/state/select.ts';
import type { RunState } from '../../../shared/state/types.ts';

const measuringPartOf = (plan: Plan) =>
  hashPlan({ ...plan, goal: '', brief: undefined, limits: undefined, tasks: [], after: [], risks: [], decisions: [] });

/** A person's change to the sealed plan. What has landed is kept. */
export function amend(state: RunState, plan: Plan): RunEvent[] {
  const sealed = sealedOf(state);
  const problems = planProblems(plan).map(({ message }) => message);
  for (const { definition, origin } of landedTasks(state)) {
    if (origin === 'plan' && !plan.tasks.some(({ id }) => id === definition.id)) {
      problems.push(`Task ${definition.id} has landed, so it must stay in the plan.`);
    }
  }
  for (const { id } of plan.tasks) {
    if ((state.tasks.get(id)?.origin ?? 'plan') !== 'plan') problems.push(`The id ${id} belongs to a fix task.`);
  }
  if (problems.length) throw new Refusal(problems.join('\n'));

  const hash = hashPlan(plan);
  if (hash === sealed.hash) return [];
  const summary = describePlanChange(sealed.plan, plan).join('\n');
  const checksChanged = measuringPartOf(plan) !== measuringPartOf(sealed.plan);
  return [{ type: 'plan-amended', plan, hash, by: 'person', summary, checksChanged }];
}

/** The plan without a task. Its dependants inherit its needs, and its criteria stay. */
export function withoutTask(plan: Plan, id: string): Plan {
  const inherited = plan.tasks.find((task) => task.id === id)?.needs ?? [];
  const tasks = plan.tasks
    .filter((task) => task.id !== id)
    .map((task) => ({ ...task, needs: [...new Set(task.needs.flatMap((need) => (need === id ? inherited : need)))] }));
  if (!tasks.length) throw new Refusal(`${id} is the plan's only task.`, 'Stop the run instead.');
  return { ...plan, tasks };
}

/** The plan with a fix put between a checkpoint and what waits behind it. The fix becomes the checkpoint. */
export function withFixAfter(plan: Plan, checkpoint: string, fix: Plan['tasks'][number]): Plan {
  const tasks = plan.tasks.map((task) =>
    task.needs.includes(checkpoint) ? { ...task, needs: [...task.needs, fix.id] } : task,
  );
  return { ...plan, tasks: [...tasks, { ...fix, needs: [checkpoint], checkpoint: true }] };
}
