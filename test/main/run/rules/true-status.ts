import assert from 'node:assert';
import { activitiesOf, type Wait } from '../../../../src/shared/state/activity.ts';
import { limitsOf } from '../../../../src/shared/state/limits.ts';
import { taskOf } from '../../../../src/shared/state/select.ts';
import type { RunState, TaskState } from '../../../../src/shared/state/types.ts';

/** Judges a reason from the plain facts, without the queues that it was derived from. */
function isTrue(state: RunState, task: TaskState, wait: Wait): boolean {
  const inPhase = (...phases: string[]) => [...state.tasks.values()].filter(({ phase }) => phases.includes(phase));
  const { parallel } = state.options;
  const named = 'tasks' in wait ? wait.tasks.map((id) => taskOf(state, id)) : [];
  if ('tasks' in wait && (!named.length || named.includes(task))) return false;
  const isNeeded = (id: string) => task.definition.needs.includes(id);

  switch (wait.for) {
    case 'needs':
      return named.every(
        ({ phase, definition, sendBacks = [] }) =>
          phase !== 'done' &&
          phase !== 'dropped' &&
          (isNeeded(definition.id) || sendBacks.some(({ subject }) => isNeeded(subject))),
      );
    case 'checkpoint':
      return named.every(
        ({ phase, definition, checkpointPassed }) =>
          isNeeded(definition.id) && phase === 'done' && definition.checkpoint && !checkpointPassed,
      );
    case 'turn':
      return named.every(({ phase }) => !['done', 'dropped', 'blocked'].includes(phase));
    case 'worker':
      // A free slot is kept only for tasks whose needs are being checked.
      return wait.busy === inPhase('building').length && (wait.busy === parallel || inPhase('checking').length > 0);
    case 'backlog':
      return inPhase('checking', 'reviewing', 'landing').length >= 2 * parallel;
    case 'reviews':
      return inPhase('reviewing').length > 3 * parallel;
    case 'amendment':
      return !state.sealed?.preflight || state.sealed.preflight.problems.length > 0;
    case 'pause': {
      const limits = limitsOf(state);
      if (wait.pause.cause !== 'brake') return false;
      return wait.pause.task
        ? task.spend.sessions >= limits.task.sessions
        : state.spend.sessions >= limits.run.sessions;
    }
    default:
      return false;
  }
}

/** `underWay`: the tasks that a step is at work on, which is none at rest. Gives the reasons that it met. */
export function assertTrueStatus(state: RunState, underWay: string[], running: boolean): string[] {
  return [...activitiesOf(state, running)].flatMap(([id, activity]) => {
    assert(activity.is !== 'working' || underWay.includes(id), `${id} spins with no step under way`);
    if (activity.is !== 'waiting') return [];
    const { wait } = activity;
    const task = taskOf(state, id);
    const holds = wait.for === 'resume' ? state.pause !== undefined : isTrue(state, task, wait);
    assert(holds, `${id} (${task.phase}) waits for an untrue reason: ${JSON.stringify(wait)}`);
    // Checks go on past a brake, and the last tasks are merged during their review.
    const mayBeBusy = task.phase === 'reviewing' || (task.phase === 'checking' && wait.for === 'pause');
    assert(mayBeBusy || !underWay.includes(id), `${id} is said to wait while a step works on it`);
    return wait.for;
  });
}
