import type { Claim } from '../../../shared/plan.ts';
import type { Sha } from '../../../shared/project.ts';
import { kindOf } from '../apparatus/classify.ts';
import { restoreApparatus } from '../apparatus/restore.ts';
import { isRust } from '../apparatus/test-paths.ts';
import type { Apparatus, LaidFile } from '../apparatus/types.ts';
import { nameOf } from '../claims.ts';
import type { Occasion } from '../occasion.ts';
import type { TestResult } from '../results/types.ts';
import type { Run, RunSpec } from '../runs.ts';
import { type CommitChange, changeBetween } from '../trees.ts';
import { apparatusAt, belongsToTests } from './apparatus-at.ts';
import { knownFlakes, secondTake } from './flaky.ts';
import {
  failingIn,
  holdsAgainst,
  lostIn,
  namesTests,
  newFailuresIn,
  statusIn,
  subtract,
  testsOf,
} from './inventory.ts';
import { describeLosses, type Loss, touchedBy } from './losses.ts';
import { withoutRelocated } from './relocated.ts';
import { differencesIn, readTestEdits, type TestEdit } from './test-edits.ts';

/** A gate run on the new code with the old apparatus. */
export interface Replay {
  claim: Claim;
  /** The gate on the new commit as it stands. */
  spec: RunSpec;
  from: Sha;
  change: CommitChange;
  apparatus: Apparatus;
  overlay: LaidFile[];
  /** The gate on `from`, where it is red or names its tests. */
  before?: Run;
  head: Run;
  run: Run;
}

/** Such a `quick` command picks other tests on each commit, so one that is missing is not lost. */
const picksByChange = ({ command, check }: RunSpec) =>
  command !== check.run &&
  /\b(changed|onlyChanged|changedSince|findRelatedTests|related|affected|testmon|lastCommit|git diff)\b/.test(command);
const always = () => true;

/** Starts the replay, which is nothing more than the gate's own run where the apparatus is untouched. */
export async function startReplay({ ctx, runner }: Occasion, claim: Claim, spec: RunSpec, from: Sha) {
  const [change, apparatus] = await Promise.all([
    changeBetween(ctx.workspace.repo, from, spec.commit),
    apparatusAt(ctx, claim, from, spec.command),
  ]);
  const overlay = change.changed.some((path) => kindOf(apparatus, path))
    ? await restoreApparatus(apparatus, change)
    : [];
  const run = overlay.length > 0 ? await runner.run({ ...spec, overlay }, always) : undefined;
  return { claim, spec, from, change, apparatus, overlay, run };
}

/** What passed before and fails the replay, twice running. */
export async function findLosses(
  occasion: Occasion,
  first: Replay,
  isCovered: (path: string) => boolean,
): Promise<Loss[]> {
  const { claim, spec, overlay, before, head } = first;
  const whole = (causes: string[]): Loss[] => [{ name: nameOf(claim), causes, failed: true }];
  const rerun = (failed: Run, laid = overlay) =>
    occasion.runner.run(secondTake({ ...spec, overlay: laid }, failed), always);

  if (testsOf(before, 'passed').length === 0) {
    const holds = holdsAgainst(first.run, before) || holdsAgainst(await rerun(first.run), before);
    return holds ? [] : whole(touchedBy(first));
  }

  const lost = await findLostTests(occasion, first, rerun);
  const losses = lost.length > 0 ? await sortOut(occasion, first, lost, isCovered) : [];

  if (losses.length === 0 && !namesTests(head) && !picksByChange(spec)) return whole(touchedBy(first));
  if (holdsAgainst(first.run, before)) return losses;

  // The inventory decides the tests. A lint step or a coverage floor in the same command must still hold as it was set.
  const isSetting = ({ path }: LaidFile) => !isRust(path) && !belongsToTests(first.apparatus, path);
  const settings = overlay.filter(isSetting);
  if (settings.length === 0 || hasChangedRunner(first)) return losses;
  const failsBesideTests = (run: Run) => !holdsAgainst(run, before) && newFailuresIn(run, before).length === 0;
  const run = await occasion.runner.run({ ...spec, overlay: settings }, always);
  const isLoosened = failsBesideTests(run) && failsBesideTests(await rerun(run, settings));
  return isLoosened ? [...losses, ...whole(settings.map(({ path }) => path))] : losses;
}

export function hasChangedRunner({ apparatus, head }: Replay): boolean {
  const [old, now] = [apparatus.followed.runners, head.followed.runners];
  return now.some((runner) => !old.includes(runner)) && old.some((runner) => !now.includes(runner)) && namesTests(head);
}

async function findLostTests(
  occasion: Occasion,
  replay: Replay,
  rerun: (failed: Run) => Promise<Run>,
): Promise<TestResult[]> {
  const { claim, spec, before, run } = replay;
  const flakes = knownFlakes(occasion.ctx, claim);

  const counts = (test: TestResult) =>
    statusIn(run, test) === 'failed' ? !flakes.includes(test.name) : !picksByChange(spec);
  const once = withoutRelocated(lostIn(run, before), run, before).filter(counts);
  if (once.length === 0) return [];
  const twice = subtract(once, subtract(once, lostIn(await rerun(run), before)));
  const mayBeRenamed =
    failingIn(run).length <= failingIn(before).length &&
    testsOf(run, 'passed').length >= testsOf(before, 'passed').length;
  if (twice.length === 0 || !mayBeRenamed) return twice;

  // A name that holds a time or a random value is not lost by the change: the old code loses it too.
  const again = await occasion.runner.reference({ ...spec, commit: replay.from, take: 2 });
  return subtract(twice, lostIn(again, before));
}

/** Leaves out tests that only moved with their Rust module, and those that another test's failure kept from running. */
async function sortOut(
  occasion: Occasion,
  replay: Replay,
  lost: TestResult[],
  isCovered: (path: string) => boolean,
): Promise<Loss[]> {
  const { apparatus, change, overlay, spec, before, head } = replay;
  const edits = await readTestEdits(change, (path) => kindOf(apparatus, path) === 'test' || isRust(path));
  const hasMoved = ({ file, failed, was, result }: Loss) =>
    file &&
    isRust(file) &&
    !failed &&
    result &&
    statusIn(head, result, true) === 'passed' &&
    survives(was?.fingerprint, file, edits);
  const losses = describeLosses(replay, edits, lost).filter((loss) => !hasMoved(loss));

  const blamed = new Set([
    ...differencesIn(edits).map(({ file }) => file),
    ...losses.flatMap(({ failed, file }) => (failed && file ? file : [])),
    ...change.changed.filter((path) => isCovered(path) && belongsToTests(apparatus, path)),
  ]);
  const isBystander = ({ failed, file }: Loss) => !failed && !(file && blamed.has(file));
  if (!losses.some(isBystander) || losses.every(isBystander)) return losses;

  const isNew = (path: string) => !change.before.has(path) && belongsToTests(apparatus, path);
  const rest = overlay.filter(({ path }) => !blamed.has(path) && !isNew(path));
  const stillLost = lostIn(
    rest.length > 0 ? await occasion.runner.run({ ...spec, overlay: rest }, always) : head,
    before,
  );
  const names = new Set(stillLost.map(({ name }) => name));
  return losses.filter((loss) => !isBystander(loss) || names.has(loss.name));
}

const survives = (fingerprint: string | undefined, from: string, edits: TestEdit[]) =>
  edits.some(({ file, after }) => file !== from && after?.some((test) => test.fingerprint === fingerprint));
