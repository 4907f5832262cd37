import type { Plan } from '../../../shared/plan.ts';
import { heightsOf } from '../../../shared/state/graph.ts';
import { isExperimenting, sealedOf } from '../../../shared/state/select.ts';
import type { RunState, TaskState } from '../../../shared/state/types.ts';
import { canBuild, stackFor } from './look-ahead.ts';
import { type RecordStep, record } from './step.ts';

/** Unlanded changes for each worker. Past this, new work would only wait, and make each landing check more. */
const BACKLOG = { inAll: 4, outsideReview: 2 };

const heightsByPlan = new WeakMap<Plan, Map<string, number>>();

function heightsIn(plan: Plan): Map<string, number> {
  const heights = heightsByPlan.get(plan) ?? heightsOf(plan.tasks);
  heightsByPlan.set(plan, heights);
  return heights;
}

export const workerSlots = ({ options, throttle }: RunState): number => Math.max(1, options.parallel - throttle);

/** The waiting tasks that could start now, those with the longest path after them first. */
export function startable(state: RunState, waiting: TaskState[], built: TaskState[]): TaskState[] {
  const heights = heightsIn(sealedOf(state).plan);
  const heightOf = ({ definition }: TaskState) => heights.get(definition.id) ?? 1;
  const moving = built.filter((task) => canBuild(state, task));
  const waitsForNoReview = (task: TaskState) =>
    [task, ...(stackFor(state, task) ?? [])].every(({ phase }) => phase !== 'reviewing');
  const { parallel } = state.options;
  const isBackedUp =
    moving.length >= BACKLOG.inAll * parallel ||
    moving.filter(waitsForNoReview).length >= BACKLOG.outsideReview * parallel;
  return waiting
    .filter((task) => (!isBackedUp || task.attempts.length) && canBuild(state, task))
    .sort((a, b) => heightOf(b) - heightOf(a));
}

export function startAttempt(state: RunState, task: TaskState): RecordStep {
  const reason = task.attempts.length && isExperimenting(state, task) ? 'experiment' : task.nextReason;
  return record({ type: 'attempt-started', task: task.definition.id, attempt: task.attempts.length + 1, reason });
}
