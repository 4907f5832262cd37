import type { TestResults } from './types.ts';

/** A run that stopped halfway must not look like a shorter one that passed. Stopping at a failure is what `--bail` is for. */
export function markUnfinished(results: TestResults): TestResults {
  const { runner, tests, broken } = results;
  const looksPassed = tests.length > 0 && broken.length === 0 && tests.every(({ status }) => status !== 'failed');
  return looksPassed ? { ...results, broken: [`${runner} ended before all its tests had run`] } : results;
}
