import type { RunState, TaskState } from '../../../shared/state/types.ts';
import type { TaskStatus } from '../../../shared/words/activity.ts';

export interface BoardProps {
  state: RunState;
  /** Whether a living process is at work on the run. */
  running: boolean;
  statusOf(task: TaskState): TaskStatus;
  onOpen(task: string): void;
}
