import type { Claim } from '../../../../shared/plan.ts';
import type { Sha } from '../../../../shared/project.ts';
import type { Apparatus, OverlayFile } from '../../apparatus/types.ts';
import type { ProofRequest } from '../../request.ts';
import type { TestResult } from '../../results/types.ts';
import type { CommandResult, RunSpec } from '../../runs.ts';
import type { CommitChange } from '../../trees.ts';
import { knownFlakes, rerunSpec } from '../flaky.ts';
import { failingIn, lostIn, statusIn, subtract, testsOf } from '../inventory.ts';
import { runOnce } from '../run-once.ts';
import { withoutRelocated } from './relocated.ts';

/**
 * A replay: a check run on the new code with the old tests and settings. This has it with the runs that it is compared
 * with.
 */
export interface Replay {
  claim: Claim;
  /** The check on the new commit as it stands. */
  spec: RunSpec;
  /** The commit that the old tests and settings come from. */
  from: Sha;
  change: CommitChange;
  apparatus: Apparatus;
  overlay: OverlayFile[];
  /** Old tests on the old code, where the check is red or names its tests. */
  before?: CommandResult;
  /** New tests on the new code. */
  head: CommandResult;
  /** Old tests on the new code. */
  run: CommandResult;
}

/** Such a `quick` command picks other tests on each commit, so one that is missing is not lost. */
export const picksByChange = ({ command, check }: RunSpec): boolean =>
  command !== check.run &&
  /\b(changed|onlyChanged|changedSince|findRelatedTests|related|affected|testmon|lastCommit|git diff)\b/.test(command);

/** The replay again, with some files left as the worker has them. */
export async function replayWithout(
  { runner }: ProofRequest,
  replay: Replay,
  isLeft: (path: string) => boolean,
  asksAbout?: RunSpec['asksAbout'],
) {
  const overlay = replay.overlay.filter(({ path }) => !isLeft(path));
  return overlay.length > 0 ? runOnce(runner, { ...replay.spec, overlay, asksAbout }) : replay.head;
}

/**
 * The tests that passed before and do not in the replay. A second run rules out chance, unless they all failed and that
 * would settle nothing. `verify` always makes it, since it must not find a change that the run had no cause to record.
 */
export async function findLostTests(
  { ctx, runner, kind }: ProofRequest,
  replay: Replay,
  areSettled: (tests: TestResult[]) => boolean | Promise<boolean>,
): Promise<TestResult[]> {
  const { claim, spec, overlay, before, run } = replay;
  const flakes = knownFlakes(ctx, claim);

  const counts = (test: TestResult) =>
    statusIn(run, test) === 'failed' ? !flakes.includes(test.name) : !picksByChange(spec);
  const once = (await withoutRelocated(lostIn(run, before), replay)).filter(counts);
  if (once.length === 0) return [];
  const second = rerunSpec({ ...spec, overlay }, run);
  const allFailed = once.every((test) => statusIn(run, test) === 'failed');
  if (kind !== 'verify' && !second.alone && allFailed && (await areSettled(once))) return once;
  const rerun = await runOnce(runner, second);
  const twice = subtract(once, subtract(once, lostIn(rerun, before)));
  const mayBeRenamed =
    failingIn(run).length <= failingIn(before).length &&
    testsOf(run, 'passed').length >= testsOf(before, 'passed').length;
  if (twice.length === 0 || !mayBeRenamed) return twice;

  // A test whose name has a time or a random value in it goes missing on every run, so the old code is run again to
  // find those.
  const again = await runner.reference({ ...spec, overlay: [], commit: replay.from, take: 2 });
  return subtract(twice, lostIn(again, before));
}
