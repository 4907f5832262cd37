import { cached } from '../../../shared/cached.ts';
import type { Plan } from '../../../shared/plan.ts';
import { heightsOf } from '../../../shared/state/graph.ts';
import { canBuild, stackFor } from '../../../shared/state/schedule/look-ahead.ts';
import { isExperimenting, sealedOf } from '../../../shared/state/select.ts';
import type { RunState, TaskState } from '../../../shared/state/types.ts';
import { type RecordStep, record } from './step.ts';

/** How long a free worker slot may be kept for a more urgent task, as a share of the time that a worker takes. */
const MOST_SLOT_WAIT = 0.2;

const heightsIn = cached((plan: Plan) => heightsOf(plan.tasks));

const urgencyOf = (state: RunState, { definition }: TaskState) =>
  heightsIn(sealedOf(state).plan).get(definition.id) ?? 1;

/** The waiting tasks that could start now, those with the longest path after them first. */
export function startable(state: RunState, waiting: TaskState[], isBackedUp: boolean): TaskState[] {
  return waiting
    .filter((task) => (!isBackedUp || task.attempts.length) && canBuild(state, task))
    .sort((a, b) => urgencyOf(state, b) - urgencyOf(state, a));
}

/**
 * Starting `first` would fill a slot for a long time. If checks that are about to end will unblock enough more urgent
 * tasks to fill every slot, returns the time until which to wait for them.
 */
export function slotsKeptUntil(state: RunState, first: TaskState, freeSlots: number, now: number): number | undefined {
  const checkMs = Math.max(
    0,
    ...(sealedOf(state).preflight?.claims ?? []).map(({ observation }) => observation?.ms ?? 0),
  );
  const tasks = [...state.tasks.values()];
  const deadlines = new Map(
    tasks.flatMap((task) => {
      const { startedAt = 0, finishedAt } = task.attempts.at(-1) ?? {};
      if (task.phase !== 'checking' || finishedAt === undefined) return [];
      const [due, moment] = [finishedAt + checkMs, MOST_SLOT_WAIT * (finishedAt - startedAt)];
      return Math.abs(due - now) < moment ? [[task, due + moment] as const] : [];
    }),
  );
  if (!deadlines.size) return undefined;
  const soonChecked = new Set(deadlines.keys());
  const comesFirst = (task: TaskState) =>
    (urgencyOf(state, task) - urgencyOf(state, first) || tasks.indexOf(first) - tasks.indexOf(task)) > 0;
  const urgent = tasks.filter(
    (task) =>
      task.phase === 'waiting' && comesFirst(task) && !stackFor(state, task) && stackFor(state, task, soonChecked),
  );
  return urgent.length >= freeSlots ? Math.min(...deadlines.values()) : undefined;
}

export function startAttempt(state: RunState, task: TaskState): RecordStep {
  const reason = task.attempts.length && isExperimenting(state, task) ? 'experiment' : task.nextReason;
  return record({ type: 'attempt-started', task: task.definition.id, attempt: task.attempts.length + 1, reason });
}
