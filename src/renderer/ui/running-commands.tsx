import type { RunState } from '../../shared/state/types.ts';
import { describeRunning } from '../../shared/words/commands.ts';
import { useNow } from './use-now.ts';

function Lines({ state }: { state: RunState }) {
  return describeRunning(state, useNow()).map((line) => (
    <p key={line} className="truncate font-mono text-muted text-xs">
      {line}
    </p>
  ));
}

/** The checks and installs that a run is waiting for. */
export function RunningCommands({ state }: { state: RunState }) {
  return state.commands?.length ? <Lines state={state} /> : null;
}
