import type { TestResult } from '../../results/types.ts';
import type { Run } from '../../runs.ts';
import { statusIn, subtract, testsOf } from '../inventory.ts';
import { NAMED_BY_FILE } from './find-source.ts';

const isPythonDoctest = ({ name, file }: TestResult) => file?.endsWith('.py') && /^\w+(\.\w+)+$/.test(name);

/** What is left of a name that says where the product's code lies: a doctest's module, or Go's import path. */
function withoutPlace(test: TestResult, run: Run): string | undefined {
  if (NAMED_BY_FILE.test(test.name) || isPythonDoctest(test)) return /\w*$/.exec(test.name)?.[0];
  return run.results?.runner.includes('go test') ? / > (?:Test|Example|Fuzz).*/.exec(test.name)?.[0] : undefined;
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
