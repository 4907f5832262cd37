import type { Check } from '../../shared/checks.ts';
import { digest } from '../text/digest.ts';
import type { Checkout, CommandOptions, ProcessResult } from '../workspace/types.ts';
import type { ProofContext } from './types.ts';

const SHORTEST_SECONDS = 120;
const NEVER_PASSED_SECONDS = 20 * 60;
const UNKNOWN_SECONDS = 60 * 60;
/** Room for a busy machine and a growing suite. */
const FACTOR = 10;

/** The longest that a command has taken in this run, preflight included, in milliseconds. */
interface Timings {
  passed?: number;
  failed?: number;
}

function defaultLimit({ passed, failed }: Timings): number {
  if (passed !== undefined) return Math.max(SHORTEST_SECONDS, Math.ceil((FACTOR * passed) / 1000));
  // A command that failed may have stopped at its first line.
  if (failed !== undefined) return Math.max(NEVER_PASSED_SECONDS, Math.ceil((FACTOR * failed) / 1000));
  return UNKNOWN_SECONDS;
}

interface TimedOptions extends Omit<CommandOptions, 'signal'> {
  check: Check;
  /** Earlier runs may have been far quicker, such as where nothing is built or cached in the checkout yet. */
  mayBeSlow?: boolean;
}

/** Runs a check's command. Unless the plan gives it a time limit, it gets one from how long it has taken so far. */
export async function runTimed(
  { cache, signal }: Pick<ProofContext, 'cache' | 'signal'>,
  checkout: Pick<Checkout, 'run'>,
  command: string,
  { check, mayBeSlow, ...options }: TimedOptions,
): Promise<ProcessResult> {
  // One command may run other hidden files, or other steps, for each check.
  const key = `timings ${digest([options.label ?? command, 'hidden' in check && check.hidden, 'steps' in check && check.steps])}`;
  const usual = Math.max(defaultLimit(cache.get<Timings>(key) ?? {}), mayBeSlow ? NEVER_PASSED_SECONDS : 0);
  const timeoutSeconds = options.timeoutSeconds ?? check.timeout ?? usual;
  const result = await checkout.run(command, { ...options, signal, timeoutSeconds });

  const timings = cache.get<Timings>(key) ?? {};
  const outcome = result.exitCode === 0 ? 'passed' : 'failed';
  // A run with a limit of its own is cut down or broken on purpose, and says nothing of how long the command takes.
  const isUsual = !result.timedOut && options.timeoutSeconds === undefined;
  if (isUsual && result.ms > (timings[outcome] ?? -1)) cache.set(key, { ...timings, [outcome]: result.ms });
  return result;
}
