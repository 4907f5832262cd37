import type { Checkout, CommandResult } from '../../workspace/types.ts';
import { describeExit } from '../runs.ts';

export const describeFailedRun = (command: string, result: CommandResult): string =>
  `\`${command}\` ${describeExit(result)}.`;

/** Why nothing can be run in a checkout, where that is so. */
export function findSetupProblem({ setupFailure }: Checkout): { problem: string; result: CommandResult } | undefined {
  if (!setupFailure) return undefined;
  return {
    problem: `The checkout could not be set up: ${describeFailedRun(setupFailure.command, setupFailure)}`,
    result: setupFailure,
  };
}
