import type { RunState } from '../state/types.ts';
import { formatDuration, headline, oneLine, SECOND } from './format.ts';

const MOST_SHOWN = 4;

export type Running = Pick<RunState, 'commands'>;

/** The commands that are taking their time, the oldest first. One that several checkouts run is given once. */
export function runningCommands({ commands = [] }: Running, now: number): { command: string; time: string }[] {
  const distinct = commands.filter((each) => each === commands.find(({ command }) => command === each.command));
  return distinct.slice(0, MOST_SHOWN).map(({ command, since, limitSeconds }) => ({
    command: headline(oneLine(command)),
    time: `${formatDuration(now - since)}, of ${formatDuration(limitSeconds * SECOND)} at most`,
  }));
}

export const describeRunning = (state: Running, now: number): string[] =>
  runningCommands(state, now).map(({ command, time }) => `Running ${command} (${time})`);
