import { claimLabel } from '../../../../shared/claims.ts';
import type { Claim } from '../../../../shared/plan.ts';
import type { Sha } from '../../../../shared/project.ts';
import { resolvePath } from '../../../languages/common/sources.ts';
import { kindOf } from '../../apparatus/classify.ts';
import type { ProofRequest } from '../../request.ts';
import type { TestResult } from '../../results/types.ts';
import { isSameTest } from '../../source/same-test.ts';
import { belongsToTests } from '../apparatus-at.ts';
import { lostIn, statusIn } from '../inventory.ts';
import { compareCauses, compareVersions, type TestVersions } from './compare.ts';
import { differencesIn, readTestEdits, type TestEdit } from './edits.ts';
import { findEdit, findInSource } from './find-source.ts';
import { findForeseen, findOrigins, matchPermitted } from './planned-changes.ts';
import { findLostTests, type Replay, replayWithout } from './replay.ts';
import type { StrengthComparison } from './strength/strength.ts';
import { pairWithSuccessors } from './successor.ts';
import { DECIDERS, type TestChangeFacts, whoDecides } from './table.ts';

/** A test that passed before and whose old version does not on the new code. A check that names no tests counts as one. */
export interface BrokenTest extends TestChangeFacts, StrengthComparison {
  claim: Claim;
  /** The commit that the old version is from. */
  from: Sha;
  name: string;
  file?: string;
  isWholeCheck: boolean;
  /** It ran and failed, rather than not being reported. */
  failed: boolean;
  /** The changed files of the apparatus that can explain why the check passes at the head. */
  causes: string[];
  /** The replay's output. */
  output: string;
  /** It is unchanged and passes at the head, but this other test stopped the run of the old tests before it. */
  stoppedBy?: BrokenTest;
}

/** The tests and settings that a change altered, other than by adding tests. */
const touchedBy = ({ overlay, apparatus, change }: Replay): string[] =>
  overlay.map(({ path }) => path).filter((path) => change.before.has(path) || kindOf(apparatus, path) !== 'test');

export function findVersions(replay: Replay, edits: TestEdit[], lost: TestResult[]): TestVersions[] {
  const touched = touchedBy(replay);
  const altered = new Set(differencesIn(edits).map(({ file }) => file));
  const shared = touched.filter((path) => !edits.some(({ file }) => file === path));
  const helpers = touched.filter((path) => edits.some(({ file, before }) => file === path && !before?.length));
  const successorOf = pairWithSuccessors(replay, edits);
  const { subfolder } = replay.apparatus;
  return lost.map((result) => {
    const edit = findEdit(edits, result, subfolder);
    const file = edit?.file ?? (result.file && resolvePath(subfolder, result.file));
    const was = findInSource(edit?.before, result);
    const successor = successorOf(result, edit, was);
    const likely = file ? shared : [...shared, ...touched.filter((path) => altered.has(path))];
    // The two runs differ only in tests and settings, so one of those changed files must be why it passes at the head.
    const helped = [...new Set([...likely, ...helpers])];
    const elsewhere = successor.status !== 'passed' ? likely : helped.length > 0 ? helped : touched;
    const causes = edit && touched.includes(edit.file) ? [edit.file] : elsewhere;
    return { result, file, edit, was, successor, causes, failed: statusIn(replay.run, result) === 'failed' };
  });
}

/**
 * A test whose own file changed may also depend on a changed helper or fixture. A run with only the test files updated
 * shows whether it does.
 */
async function withNeededFiles(request: ProofRequest, replay: Replay, edits: TestEdit[], all: TestVersions[]) {
  const holdsTests = (path: string) =>
    edits.some(({ file, before, after }) => file === path && (before?.length || after?.length));
  const shared = touchedBy(replay).filter((path) => kindOf(replay.apparatus, path) && !holdsTests(path));
  const isInDoubt = ({ edit, causes, successor }: TestVersions) =>
    successor.status === 'passed' && edit !== undefined && causes.includes(edit.file) && holdsTests(edit.file);
  if (!shared.some(replay.change.before.has) || !all.some(isInDoubt)) return all;

  const nowOf = ({ successor, result }: TestVersions) => successor.result ?? result;
  const asksAbout = { tests: all.filter(isInDoubt).map(nowOf), run: replay.head };
  const run = await replayWithout(request, replay, (path) => !shared.includes(path), asksAbout);
  const needsShared = (test: TestVersions) => isInDoubt(test) && statusIn(run, nowOf(test)) !== 'passed';
  return all.map((test) =>
    needsShared(test) ? { ...test, causes: [...test.causes, ...shared], needsShared: true } : test,
  );
}

const isIntact = ({ failed, was, successor }: TestVersions) =>
  !failed && successor.status === 'passed' && isSameTest(was, successor.source);

/** Leaves out the tests that pass unchanged once the files that stopped the run are out of the way. */
async function withoutUnreachedTests(request: ProofRequest, replay: Replay, edits: TestEdit[], all: TestVersions[]) {
  const { apparatus, change, before } = replay;
  const isPermitted = matchPermitted(request, replay.from);
  const blamed = new Set([
    ...differencesIn(edits).map(({ file }) => file),
    ...all.flatMap(({ failed, file }) => (failed && file ? file : [])),
    ...change.changed.filter((path) => isPermitted(path) && belongsToTests(apparatus, path)),
  ]);
  const isBystander = ({ failed, file }: TestVersions) => !failed && !(file && blamed.has(file));
  if (!all.some(isBystander) || all.every(isBystander)) return all;

  const isNew = (path: string) => !change.before.has(path) && belongsToTests(apparatus, path);
  const run = await replayWithout(request, replay, (path) => blamed.has(path) || isNew(path));
  const stillLost = new Set(lostIn(run, before).map(({ name }) => name));
  return all.filter((test) => !isBystander(test) || stillLost.has(test.result.name));
}

/** On a branch, such tests wait for a person whether or not their old versions pass. */
async function areAllWeakened(replay: Replay, versions: TestVersions[]): Promise<boolean> {
  const isRewrittenOrGone = ({ causes, was, successor }: TestVersions) =>
    causes.length > 0 && (successor.status !== 'passed' || !isSameTest(was, successor.source));
  if (!versions.every(isRewrittenOrGone)) return false;
  const compared = await Promise.all(versions.map((test) => compareVersions(replay, test, versions)));
  return compared.every(({ strength }) => strength === 'weaker' || strength === 'deleted');
}

/** Gathers what `whoDecides` needs to know about each old test that no longer passes. */
export async function findBrokenTests(request: ProofRequest, replay: Replay): Promise<BrokenTest[]> {
  const { claim, from, apparatus, change, overlay, run } = replay;
  if (lostIn(run, replay.before).length === 0) return [];
  const edits = await readTestEdits(change, (path) => kindOf(apparatus, path) === 'test');
  const isPermitted = matchPermitted(request, from);
  const wasRewrittenAsPlanned = (test: TestResult) => {
    const edit = findEdit(edits, test, apparatus.subfolder);
    const was = findInSource(edit?.before, test);
    if (!edit || !was || !isPermitted(edit.file)) return false;
    return !isSameTest(was, findInSource(edit.after, test));
  };
  const lost = await findLostTests(request, replay, (tests) =>
    request.kind === 'branch'
      ? areAllWeakened(replay, findVersions(replay, edits, tests))
      : tests.every(wasRewrittenAsPlanned),
  );
  if (lost.length === 0) return [];
  // An inline test moves with the code around it, so its old version cannot be put back.
  const hasMoved = (test: TestVersions) =>
    isIntact(test) && test.edit?.isInline && test.was && test.successor.edit !== test.edit;
  const located = findVersions(replay, edits, lost).filter((test) => !hasMoved(test));
  const concerned = overlay.length > 0 ? await withoutUnreachedTests(request, replay, edits, located) : located;
  const versions = await withNeededFiles(request, replay, edits, concerned);
  const [isForeseen, originOf] = await Promise.all([
    findForeseen(request, replay, versions),
    findOrigins(request, replay, versions),
  ]);

  const described = await Promise.all(
    versions.map(async (test) => {
      const { result, file, failed, causes } = test;
      const broken: BrokenTest = {
        ...{ claim, from, name: result.name, file, failed, causes, isWholeCheck: false, output: run.output },
        ...(await compareVersions(replay, test, versions)),
        isForeseen: isForeseen(test),
        origin: originOf(test),
      };
      return { broken, wasNotReached: isIntact(test) && test.was !== undefined && !test.needsShared };
    }),
  );
  const stoppers = described
    .flatMap(({ broken, wasNotReached }) => (wasNotReached ? [] : broken))
    .sort((a, b) => DECIDERS.indexOf(whoDecides(b)) - DECIDERS.indexOf(whoDecides(a)));
  return described.map(({ broken, wasNotReached }) => ({
    ...broken,
    stoppedBy: wasNotReached ? stoppers.find(({ file }) => file === broken.file) : undefined,
  }));
}

/** Describes a check that names no tests as one broken test. `causes` defaults to all that changed in its apparatus. */
export async function describeWholeCheck(
  request: ProofRequest,
  replay: Replay,
  causes = touchedBy(replay),
): Promise<BrokenTest> {
  const { claim, from, run } = replay;
  const originOf = await findOrigins(request, replay, []);
  return {
    ...{ claim, from, name: claimLabel(claim), failed: true, causes, isWholeCheck: true, output: run.output },
    ...(await compareCauses(replay, causes, 'check')),
    isForeseen: causes.every(matchPermitted(request, from)),
    origin: originOf({ causes }),
  };
}
