import type { Claim } from '../../../../shared/plan.ts';
import { listSome } from '../../../../shared/words/list.ts';
import { kindOf } from '../../apparatus/classify.ts';
import { mergeLayers } from '../../apparatus/overlay.ts';
import { isTestPath } from '../../apparatus/test-paths.ts';
import type { OverlayFile } from '../../apparatus/types.ts';
import { matchForeseen, matchPlanGlobs } from '../../plan-globs.ts';
import { type ProofRequest, requestedTask } from '../../request.ts';
import type { RunSpec } from '../../runs.ts';
import { hasInlineTests } from '../../source/inline-tests.ts';
import { isSameTest } from '../../source/same-test.ts';
import { changeBetween, filesOf } from '../../trees.ts';
import { belongsToTests } from '../apparatus-at.ts';
import { differencesIn, readTestEdits } from '../test-changes/edits.ts';
import { type ApprovedTests, findApprovedTests, type SealedPass } from './approved.ts';
import { splitChange } from './probe.ts';
import { haveJudgeRead, refuse, type TestsRuling } from './rule-on-own-tests.ts';

const GAUGE = /(^|[/_-])(cov|coverage|mutants?|mutat(e|ions?))([-_](check|floor|gate))?\.\w+$/;

/**
 * A criterion whose work is the tests themselves: it asks for tests, or for a flaky one to be fixed. Such tests need
 * not fail on the old code.
 */
export interface TestsAsWork {
  overlay: OverlayFile[];
  own: string[];
}

/** The changed tests with their helpers. Scripts and settings that measure the tests, as for coverage, are left out. */
function findChangedTests({ ctx }: ProofRequest, { apparatus, change, overlay, written }: ApprovedTests): string[] {
  const isDeclared = matchPlanGlobs(ctx, apparatus.globs);
  const isGauge = (path: string) =>
    change.before.has(path) &&
    ((isDeclared(path) && !isTestPath(path) && !hasInlineTests(path)) ||
      (apparatus.scripts.includes(path) && GAUGE.test(path)));
  const isTest = (path: string) =>
    belongsToTests(apparatus, path) || (hasInlineTests(path) && !/script|config/.test(kindOf(apparatus, path) ?? ''));
  return overlay.map(({ path }) => path).filter((path) => written.includes(path) || (isTest(path) && !isGauge(path)));
}

/** Delivered tests are measured on the baseline's source and settings. Once landed, they are measured as they landed. */
export async function findDeliveredTests(
  request: ProofRequest,
  claim: Claim,
  spec: RunSpec,
  sealed?: SealedPass,
): Promise<TestsAsWork> {
  const { ctx } = request;
  const commit = sealed?.commit ?? spec.commit;
  const approved = await findApprovedTests(ctx, claim, { from: ctx.baseline, commit, command: spec.command });
  const own = findChangedTests(request, approved);
  const [{ oldCode }, since] = await Promise.all([
    splitChange(approved.apparatus, approved.change),
    changeBetween(ctx.workspace.repo, commit, spec.commit),
  ]);
  const settings = approved.overlay.filter(({ path }) => !own.includes(path));
  return { own, overlay: mergeLayers(await filesOf(since.before, since.changed), oldCode, settings) };
}

/** With `repeat`, the old tests that `changes_tests` covers run as the worker left them. */
export function findFlakyTestFixes(
  request: ProofRequest,
  spec: RunSpec,
  approved: ApprovedTests,
): TestsAsWork | undefined {
  const task = requestedTask(request);
  const isForeseen = matchForeseen(request.ctx, task ? [task] : request.earlier.map((change) => change.task));
  const own = findChangedTests(request, approved).filter(isForeseen);
  if (!spec.check.repeat || !own.some(approved.change.before.has)) return undefined;
  return { own, overlay: approved.overlay.filter(({ path }) => !own.includes(path)) };
}

export async function ruleOnTestsAsWork(
  request: ProofRequest,
  claim: Claim,
  own: string[],
  sealed?: SealedPass,
): Promise<TestsRuling> {
  const { ctx, commit, earlier } = request;
  const change = await changeBetween(ctx.workspace.repo, sealed?.commit ?? ctx.baseline, commit);
  const edits = await readTestEdits(change);
  const excused = earlier.flatMap(({ proof }) => proof.testChanges).filter(({ excuse }) => excuse !== 'harmless');
  const lost = differencesIn(edits).filter(({ file, change }) => change !== 'changed' && own.includes(file));

  if (sealed) {
    // It is not enough that their approved copies pass: the project must still have them.
    const undone = lost.filter(({ file }) => !excused.some((record) => record.file === file)).map(({ test }) => test);
    if (undone.length === 0) return sealed.result;
    return refuse(`Tests that it delivered were removed or weakened since: ${listSome(undone)}.`, 'Restore them.');
  }
  if (!claim.subject && lost.length > 0)
    return refuse(
      `Tests were removed or weakened: ${listSome(lost.map(({ test }) => test))}.`,
      'Keep every test and assertion while you make it steady.',
    );
  const written = edits.flatMap(({ file, before = [], after = [] }) =>
    own.includes(file) ? after.filter((test) => !before.some((old) => isSameTest(old, test))) : [],
  );
  if (written.length > 0 && written.every(({ assertionNodes }) => assertionNodes.length === 0))
    return refuse('Its new tests assert nothing.', 'Make each compare a result with what is expected.');
  return haveJudgeRead(request, claim, own, 'The tests are the work itself, so a model has read them.');
}
