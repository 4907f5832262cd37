import { isDecidedByPerson } from '../../checks.ts';
import { claimsOf } from '../../plan.ts';
import type { Sha } from '../../project.ts';
import { SECOND } from '../../words/format.ts';
import { attemptOf, landedTasks, liveTasks, sealedOf, taskOf } from '../select.ts';
import type { RunState, TaskState } from '../types.ts';
import { limitReached } from './brakes.ts';
import { isStale } from './look-ahead.ts';

/** Gates quicker than this are simply run again at landing, which costs less than predicting the landing order. */
const SLOW_GATES_MS = 2 * SECOND;

const finishedAt = (task: TaskState) => attemptOf(task)?.finishedAt ?? 0;

/** The order in which their workers finished, which no check or review changes. */
export const inLandingOrder = (a: TaskState, b: TaskState): number =>
  finishedAt(a) - finishedAt(b) || a.definition.id.localeCompare(b.definition.id);

function hasSlowGates(state: RunState): boolean {
  const gates = sealedOf(state).preflight?.claims.filter(({ of }) => of === 'gate') ?? [];
  return gates.reduce((ms, { observation }) => ms + (observation?.ms ?? 0), 0) >= SLOW_GATES_MS;
}

/** Any other kind of check leaves a ruling, a measurement or a screenshot, which would be of other tasks' work too. */
const runsOnlyCommands = (state: RunState, { definition }: TaskState): boolean =>
  claimsOf(sealedOf(state).plan)
    .filter(({ of, id }) => of === 'gate' || definition.proves.includes(id))
    .every(({ check }) => check.kind === 'command' || isDecidedByPerson(check));

const isPredictable = (state: RunState, task: TaskState): boolean =>
  hasSlowGates(state) && runsOnlyCommands(state, task);

const isLikelyToLand = (state: RunState, task: TaskState): boolean =>
  ['checking', 'reviewing', 'landing'].includes(task.phase) &&
  !task.candidate?.conflictsWith &&
  !task.candidate?.proof?.failures.length &&
  task.candidate?.prediction !== 'failed' &&
  !isStale(state, task);

/**
 * The unlanded tasks that will probably land before this one, first to last. A first check on top of them runs the gates on
 * the files that will land, so the check at landing finds those runs stored. Nothing where no such check is worth trying.
 */
export function predictTasksAhead(state: RunState, task: TaskState): TaskState[] | undefined {
  const { candidate } = task;
  if (candidate?.proof || candidate?.prediction) return undefined;
  if (!isPredictable(state, task)) return undefined;
  const ahead: TaskState[] = [];
  const hasItsNeeds = ({ definition }: TaskState) =>
    definition.needs.map((id) => taskOf(state, id)).every((need) => need.phase === 'done' || ahead.includes(need));
  const earlier = [...state.tasks.values()].filter(
    (other) => isLikelyToLand(state, other) && inLandingOrder(other, task) < 0,
  );
  for (const other of earlier.sort(inLandingOrder)) if (hasItsNeeds(other)) ahead.push(other);
  return hasItsNeeds(task) ? ahead : undefined;
}

/** The commit that will be audited if the last reviews pass. Nothing where that is open, or the gates are quick anyway. */
export function predictFinalCommit(state: RunState): Sha | undefined {
  if (!state.sealed || !hasSlowGates(state)) return undefined;
  const open = liveTasks(state).filter(({ phase }) => phase !== 'done');
  const onlyAwaitsReview = (task: TaskState) =>
    task.phase !== 'checking' && task.candidate?.proof && !task.definition.checkpoint && isLikelyToLand(state, task);
  if (!open.every(onlyAwaitsReview)) return undefined;
  const commitOn = new Map(open.map(({ candidate }) => [candidate?.base, candidate?.commit]));
  return open.reduce<Sha | undefined>((tip) => commitOn.get(tip), state.head);
}

/**
 * The reviewed tasks that let others land first, each with those others. They were checked on top of them, so landing sooner would
 * run everyone's gates again. None waits where a dependant needs it landed, or where the wait could be long or hold up the workers.
 */
export function findTasksGivingWay(
  state: RunState,
  reviewed: TaskState[],
  inCheckOrReview: TaskState[],
): Map<TaskState, TaskState[]> {
  const predicted = reviewed.filter(
    (task) => !task.definition.critical && !task.definition.checkpoint && isPredictable(state, task),
  );
  if (!predicted.length || state.outages.size) return new Map();
  const last = landedTasks(state).at(-1);
  const wasOvertaken = (task: TaskState) => last !== undefined && inLandingOrder(task, last) < 0;
  const moving = inCheckOrReview.filter(
    (task) => isLikelyToLand(state, task) && !wasOvertaken(task) && !limitReached(state, task.definition.id),
  );
  const waits = predicted
    .map((task) => [task, moving.filter((other) => inLandingOrder(other, task) < 0)] as const)
    .filter(([, others]) => others.length > 0);
  return new Map(waits.length <= state.options.parallel ? waits : []);
}
