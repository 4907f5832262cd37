import type { RunState } from '../../../shared/state/types.ts';

export interface BoardProps {
  state: RunState;
  /** Whether a living process is at work on the run. */
  running: boolean;
  onOpen(task: string): void;
}
