import type { Task } from '../../../shared/plan.ts';
import { restoreApparatus } from '../apparatus/restore.ts';
import { type Occasion, taskOf } from '../occasion.ts';
import { matchForeseen, matchPlanGlobs } from '../plan-globs.ts';
import type { TestResult } from '../results/types.ts';
import type { Run } from '../runs.ts';
import { reversed, treeAt } from '../trees.ts';
import type { EarlierChange, ProofContext } from '../types.ts';
import { apparatusAt, belongsToTests } from './apparatus-at.ts';
import { holdsAgainst, lastSegment, newFailuresIn, statusIn, testsOf } from './inventory.ts';
import type { Loss } from './losses.ts';
import { hasChangedRunner, type Replay } from './replay.ts';

/** What it takes to excuse a loss. Without grounds, it takes the worker's word, the judge and a person. */
export type Grounds = { needs: 'nothing' | 'judge'; excuse: 'planned' | 'judge' } | { needs: 'person'; why: string };

const steadiesTest = ({ plan }: ProofContext, { proves }: Task) =>
  plan.criteria.some(({ id, check }) => 'repeat' in check && proves.includes(id));

/** The tasks whose `changes_tests` is in force. At the audit, those that made use of theirs. */
function permittedTasks(occasion: Occasion): Task[] {
  const { ctx, earlier } = occasion;
  const task = taskOf(occasion);
  const isInPlan = ({ id }: Task) => ctx.plan.tasks.some((planned) => planned.id === id);
  const usedTheirs = ({ task, proof }: EarlierChange) =>
    steadiesTest(ctx, task) ||
    proof.testChanges.some(
      ({ excuse, file }) =>
        excuse === 'planned' || (file && isInPlan(task) && matchPlanGlobs(ctx, task.changes_tests)(file)),
    );
  return task ? [task] : earlier.filter(usedTheirs).map((change) => change.task);
}

export const coverageOf = (occasion: Occasion): ((path: string) => boolean) =>
  matchForeseen(occasion.ctx, permittedTasks(occasion));

/** Gives the grounds for each loss, and runs the new tests on the old code where that decides it. */
export async function weighLosses(occasion: Occasion, replay: Replay): Promise<(loss: Loss) => Promise<Grounds>> {
  const { ctx, runner, earlier } = occasion;
  const task = taskOf(occasion);
  const { spec, head, before } = replay;
  const covers = coverageOf(occasion);
  const baseline = await treeAt(ctx.workspace.repo, ctx.baseline);
  const sealed = earlier.flatMap(({ proof }) => proof.claims.flatMap(({ ownTests = [] }) => ownTests));
  const fixesFlake = (task ? [task] : ctx.plan.tasks).some((some) => steadiesTest(ctx, some));

  let started: Promise<Run> | undefined;
  const onOldCode = () => {
    started ??= runOnOldCode(occasion, replay);
    return started;
  };

  const isPlanned = ({ name, file, causes }: Loss) =>
    (file && covers(file)) ||
    permittedTasks(occasion).some(({ changes_tests }) =>
      [name, lastSegment(name)].some((entry) => changes_tests.includes(entry)),
    ) ||
    causes.every(covers);

  async function isAddedByRun({ result, causes }: Loss): Promise<boolean> {
    if (causes.some((path) => sealed.includes(path))) return false;
    if (!result)
      return causes.every(
        (path) => !baseline.has(path) && replay.change.before.has(path) && belongsToTests(replay.apparatus, path),
      );
    return (
      replay.from !== ctx.baseline &&
      statusIn(await runner.reference({ ...spec, commit: ctx.baseline }), result) === undefined
    );
  }

  return async (loss) => {
    const { result, causes, was, is } = loss;
    const person = (why: string): Grounds => ({ needs: 'person', why });
    if (causes.length === 0)
      return person('The change did not touch it, so the code breaks it or keeps it from running.');
    const planned = isPlanned(loss);
    if (!planned && !(await isAddedByRun(loss)))
      return person('The plan did not foresee this change (`changes_tests`).');

    const judge: Grounds = { needs: 'judge', excuse: planned ? 'planned' : 'judge' };
    const earned: Grounds = planned ? { needs: 'nothing', excuse: 'planned' } : judge;
    const loosened = person('Its new version also passes on the old code, so it was loosened, not updated.');
    if (!result) {
      if (!holdsAgainst(await onOldCode(), before)) return earned;
      return planned && causes.every((path) => !replay.change.after.has(path)) ? judge : loosened;
    }

    const isSwitch = planned && hasChangedRunner(replay);
    const now = statusIn(head, result, isSwitch);
    if (now === 'skipped' || (is?.skipped && !was?.skipped)) return person('It is skipped now.');
    if (was?.assertions && is?.assertions === 0) return person('It asserts nothing any more.');
    if (now === undefined) {
      if (!isDeleted(loss, replay)) return person('It is still there, but no longer runs.');
      return planned || hasSuccessor(result, await onOldCode(), before) ? judge : person('It was deleted.');
    }
    if (now === 'failed') return person('It still fails.');
    if (isSwitch) return (is?.assertions ?? 0) < (was?.assertions ?? 0) ? judge : earned;

    // A test file that does not even load on the old code shows little, so the judge reads it.
    const old = statusIn(await onOldCode(), result);
    if (old === 'failed') return earned;
    // One that is as it was, and was cut short by the failure of another, shares that one's fate.
    const wasCutShort =
      !loss.failed && was?.fingerprint === is?.fingerprint && !holdsAgainst(await onOldCode(), before);
    return old === undefined || wasCutShort || (fixesFlake && planned) ? judge : loosened;
  };
}

/** A test that is gone may live on under another name: then its own file has one that fails on the old code. */
function hasSuccessor({ file }: TestResult, onOldCode: Run, before: Run | undefined): boolean {
  const beside = testsOf(onOldCode, 'failed').flatMap((test) => (test.file === file ? test.name : []));
  return newFailuresIn(onOldCode, before).some((name) => !file || name === file || beside.includes(name));
}

/** The test that a row of a table belongs to: `test_add[1-2]` in pytest, `TestAdd/small` in Go. */
const withoutRow = (name: string) => name.replace(/\[.*\]$|(?<= > Test\w*)\/.*/s, '');

function isDeleted({ name, result, file, causes, was, is }: Loss, { apparatus, head }: Replay): boolean {
  // Cases also go from a table, inside the test or beside it, or from a folder of fixtures.
  const otherRowsRun = testsOf(head, 'passed').some(
    (test) => test.file === result?.file && withoutRow(test.name) === withoutRow(name),
  );
  if (file && causes.includes(file)) return !is || is.fingerprint !== was?.fingerprint || otherRowsRun;
  return causes.every((path) => belongsToTests(apparatus, path));
}

async function runOnOldCode({ ctx, runner }: Occasion, { claim, spec, from, change }: Replay): Promise<Run> {
  const apparatus = await apparatusAt(ctx, claim, spec.commit, spec.command);
  return runner.run(
    { ...spec, commit: from, overlay: await restoreApparatus(apparatus, reversed(change)) },
    () => true,
  );
}
