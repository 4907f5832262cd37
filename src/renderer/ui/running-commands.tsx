import { type Running, runningCommands } from '../../shared/words/commands.ts';
import { useNow } from './use-now.ts';

function Lines({ state }: { state: Running }) {
  return runningCommands(state, useNow()).map(({ command, time }) => (
    <p
      key={command}
      className="flex min-w-0 items-baseline gap-1.5 overflow-hidden whitespace-nowrap text-muted text-xs"
    >
      Running <code className="truncate font-mono text-ink">{command}</code>{' '}
      <span className="tabular-nums">({time})</span>
    </p>
  ));
}

/** The checks and installs that a run or an audit is waiting for. */
export function RunningCommands({ state }: { state: Running }) {
  return state.commands?.length ? <Lines state={state} /> : null;
}
