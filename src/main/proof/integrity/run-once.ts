import type { CommandResult, Runner, RunSpec } from '../runs.ts';

/** Runs a check to see what happens, so a stored run of it will do however it ended. */
export const runOnce = (runner: Runner, spec: RunSpec): Promise<CommandResult> => runner.run(spec, () => true);
