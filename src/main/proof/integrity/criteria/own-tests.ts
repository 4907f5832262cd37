import type { Sha } from '../../../../shared/project.ts';
import { resolvePath } from '../../../languages/common/sources.ts';
import { syntaxOf } from '../../../languages/parse.ts';
import { kindOf } from '../../apparatus/classify.ts';
import type { ProofRequest } from '../../request.ts';
import type { TestResult } from '../../results/types.ts';
import type { CommandResult } from '../../runs.ts';
import { isSameTest } from '../../source/same-test.ts';
import { type CommitChange, changeBetween } from '../../trees.ts';
import { failingIn, namesTests, statusIn, subtract, testsOf } from '../inventory.ts';
import { readTestEdits } from '../test-changes/edits.ts';
import { findEdit, findInSource } from '../test-changes/find-source.ts';
import type { Replay } from '../test-changes/replay.ts';
import { emptyProduct, type PassedCheck, runWithFault, splitChange } from './probe.ts';
import type { OwnTestFacts, ProbeOutcome } from './table.ts';

export interface OwnTests extends OwnTestFacts {
  /** The files that hold them, or that stand for them where the runner names none. */
  files: string[];
  /** Whether any has a new name, rather than being an old test that changed. */
  areNew: boolean;
  skipped: string[];
  emptiedNames: string[];
}

/** What runs of the same command have reported without the worker's tests. */
type WithoutThem = Pick<Replay, 'spec' | 'from' | 'before' | 'run'>;

/** The tests that only the worker's version reports or, where there are none, the old ones that it changed. */
async function findReported(
  { runner }: ProofRequest,
  passed: PassedCheck,
  without: WithoutThem,
  change: CommitChange,
  since: Sha,
) {
  const { apparatus } = passed;
  const edits = await readTestEdits(change, (path) => kindOf(apparatus, path) === 'test');
  const oldTests = edits.flatMap(({ before = [] }) => before);
  // Some runners report what a filter leaves out as skipped.
  const { selectors } = passed.run.followed;
  const isLeftOutByFilter = ({ name }: TestResult) =>
    selectors.length > 0 && !selectors.some((selector) => name.includes(selector));
  const locate = (test: TestResult) => {
    const edit = findEdit(edits, test, apparatus.subfolder, 'after');
    const [was, is] = [findInSource(edit?.before, test), findInSource(edit?.after, test)];
    const file = edit?.file ?? (test.file && resolvePath(apparatus.subfolder, test.file));
    return {
      test,
      file,
      isDeclaredAnew: edit !== undefined && (!change.before.has(edit.file) || (is !== undefined && !was)),
      isFilteredOut: test.status === 'skipped' && is?.skipped === false && isLeftOutByFilter(test),
      isRenamed: is !== undefined && !was && oldTests.some((old) => isSameTest(old, is)),
      isRewritten: is !== undefined && was !== undefined && !isSameTest(was, is),
      mayBeChanged: !file || change.changed.includes(file),
    };
  };

  const unseen = (tests: TestResult[], run?: CommandResult) => subtract(tests, testsOf(run));
  let added = unseen(unseen(testsOf(passed.run), without.before), without.run);
  if (since !== without.from && !added.map(locate).every(({ isDeclaredAnew }) => isDeclaredAnew))
    added = unseen(added, await runner.reference({ ...without.spec, commit: since, overlay: [] }));
  const fresh = added.map(locate).filter(({ isRenamed, isFilteredOut }) => !isRenamed && !isFilteredOut);
  return {
    fresh,
    rewritten:
      fresh.length > 0
        ? []
        : testsOf(passed.run)
            .map(locate)
            .filter(({ isRewritten }) => isRewritten),
  };
}

/**
 * Tests that the worker's tests can fail: runs them on the code of `since`, and on the new code with its changed
 * functions emptied.
 */
export async function probeOwnTests(
  request: ProofRequest,
  passed: PassedCheck,
  without: WithoutThem,
  since: Sha,
): Promise<OwnTests> {
  const { apparatus, run, isGood } = passed;
  const change = await changeBetween(request.ctx.workspace.repo, since, passed.spec.commit);
  const [{ fresh, rewritten }, { measuring, product, oldCode }] = await Promise.all([
    findReported(request, passed, without, change, since),
    splitChange(apparatus, change),
  ]);
  const candidates = [...fresh, ...rewritten];
  const own = candidates.filter(({ mayBeChanged }) => mayBeChanged);
  const skipped = own.flatMap(({ test, isRewritten }) => (test.status === 'skipped' && !isRewritten ? test.name : []));
  const files = [...new Set(candidates.flatMap(({ file }) => (file && change.after.has(file) ? file : [])))];
  const found = {
    files: files.length > 0 ? files : measuring.filter(change.after.has),
    areNamed: candidates.length > 0,
    areNew: fresh.length > 0,
    areAnySkipped: skipped.length > 0,
    skipped,
    emptiedNames: [],
  };
  if (oldCode.length === 0 || skipped.length > 0) return { ...found, onOldCode: 'passes' };

  const { fault, names, hasFunctions, hasUnknownCode } = await emptyProduct(passed, change, product);
  const runsCode = run.followed.runners.length + run.followed.scripts.length > 0 || namesTests(run);
  const [onOld, onEmptied] = await Promise.all([
    runWithFault(request, passed, oldCode),
    fault.length > 0 && runsCode ? runWithFault(request, passed, fault) : undefined,
  ]);

  // A test in an unchanged file, such as a row from new data, must itself fail. Not being run shows nothing.
  const witnesses = candidates.flatMap(({ test, mayBeChanged }) => {
    const status = statusIn(onOld, test);
    return status === 'failed' || (status === undefined && mayBeChanged && !isGood(onOld)) ? test : [];
  });
  const failsBesideTests = !isGood(onOld) && namesTests(run) && witnesses.length === 0;
  if (isGood(onOld) || (failsBesideTests && found.areNamed && failingIn(onOld).length > 0))
    return { ...found, onOldCode: 'passes' };
  // Types and lint rules do not depend on what a function does.
  if (failsBesideTests && failingIn(onOld).length === 0) return { ...found, onOldCode: 'fails-otherwise' };

  function outcomeOf(faulty: CommandResult): ProbeOutcome {
    if (isGood(faulty)) return 'passes';
    if (witnesses.some((test) => statusIn(faulty, test) === 'failed')) return 'tests-fail';
    if (witnesses.length > 0 && witnesses.every((test) => statusIn(faulty, test) === 'passed'))
      return failingIn(faulty).length > 0 ? 'passes' : 'fails-otherwise';
    return hasFunctions || faulty.setupFailure ? 'fails-otherwise' : 'tests-fail';
  }
  const emptied = onEmptied ? outcomeOf(onEmptied) : hasUnknownCode ? 'unknown-language' : undefined;
  const oldData = oldCode.filter(({ path }) => !syntaxOf(path) && change.before.has(path) && !measuring.includes(path));
  const testsData = emptied === 'passes' && oldData.length > 0 && !isGood(await runWithFault(request, passed, oldData));
  return { ...found, onOldCode: 'tests-fail', emptied: testsData ? 'tests-data' : emptied, emptiedNames: names };
}
