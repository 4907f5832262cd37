import type { RunningCommand } from '../../../shared/state/types.ts';

const running = new Set<RunningCommand & { run: string }>();

/** Lists a command among its run's until it is disposed of. */
export function noteRunning(run: string, command: string, limitSeconds: number): Disposable {
  const entry = { run, command, limitSeconds, since: Date.now() };
  running.add(entry);
  return { [Symbol.dispose]: () => running.delete(entry) };
}

/** Oldest first. */
export const commandsRunningIn = (run: string): RunningCommand[] =>
  [...running].flatMap(({ run: owner, ...command }) => (owner === run ? command : []));
