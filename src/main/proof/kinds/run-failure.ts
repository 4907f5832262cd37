import type { Checkout, ProcessResult } from '../../workspace/types.ts';
import { describeExit } from '../runs.ts';

export const describeFailedRun = (command: string, result: ProcessResult): string =>
  `\`${command}\` ${describeExit(result)}.`;

/** Why nothing can be run in a checkout, where that is so. */
export function findSetupProblem({ setupFailure }: Checkout): { problem: string; result: ProcessResult } | undefined {
  if (!setupFailure) return undefined;
  return {
    problem: `The checkout could not be set up: ${describeFailedRun(setupFailure.command, setupFailure)}`,
    result: setupFailure,
  };
}
