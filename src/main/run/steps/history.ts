import { changesOf } from '../../../shared/state/select.ts';
import type { RunState, TaskState } from '../../../shared/state/types.ts';
import type { History } from '../../proof/types.ts';

/** What the proof must know of the tasks that lie under a commit, oldest first. */
export function historyOf(state: RunState, tasks: TaskState[]): History {
  return {
    earlier: changesOf(tasks),
    rejectedHolds: [...state.holdDecisions].flatMap(([hold, accepted]) => (accepted ? [] : [hold])),
  };
}
