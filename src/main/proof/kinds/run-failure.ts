import type { Checkout, CommandResult } from '../../workspace/types.ts';

export const describeFailedRun = (command: string, { timedOut, exitCode }: CommandResult): string =>
  `\`${command}\` ${timedOut ? 'ran into its time limit' : `ended with ${exitCode === null ? 'a signal' : `status ${exitCode}`}`}.`;

/** Why nothing can be run in a checkout, where that is so. */
export function findSetupProblem({ setupFailure }: Checkout): { problem: string; result: CommandResult } | undefined {
  if (!setupFailure) return undefined;
  return {
    problem: `The checkout could not be set up: ${describeFailedRun(setupFailure.command, setupFailure)}`,
    result: setupFailure,
  };
}
