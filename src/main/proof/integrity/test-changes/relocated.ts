import { LANGUAGES } from '../../../languages/registry.ts';
import type { TestResult } from '../../results/types.ts';
import type { Run } from '../../runs.ts';
import { statusIn, subtract, testsOf } from '../inventory.ts';
import { NAMED_BY_FILE } from './find-source.ts';

/** What is left of a name that says where the product's code lies. */
function withoutPlace(test: TestResult, run: Run): string | undefined {
  if (NAMED_BY_FILE.test(test.name)) return /\w*$/.exec(test.name)?.[0];
  return LANGUAGES.map((language) => language.withoutPlace?.(test, run.results?.runner ?? '')).find(Boolean);
}

/** Leaves out the lost tests that the replay reports as passing from another place, since the code moved. */
export function withoutRelocated(lost: TestResult[], replayed: Run, before: Run | undefined): TestResult[] {
  const gained = subtract(testsOf(replayed, 'passed'), testsOf(before));
  const arrivals = Map.groupBy(gained, (test) => withoutPlace(test, replayed));
  return lost.filter((test) => {
    const name = statusIn(replayed, test) ? undefined : withoutPlace(test, replayed);
    return name === undefined || !arrivals.get(name)?.pop();
  });
}
