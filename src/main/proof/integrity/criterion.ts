import type { Claim } from '../../../shared/plan.ts';
import { listSome } from '../../../shared/words/list.ts';
import { mergeLayers } from '../apparatus/overlay.ts';
import { isCode, isRust } from '../apparatus/test-paths.ts';
import { findClaim, preflightOf } from '../claims.ts';
import { type Occasion, taskOf } from '../occasion.ts';
import type { ClaimOutcome } from '../outcome.ts';
import { matchForeseen } from '../plan-globs.ts';
import { observationOfRun, type Run, type RunSpec } from '../runs.ts';
import { changeBetween } from '../trees.ts';
import { findEarlyExit } from './early-exit.ts';
import { runSteadily } from './flaky.ts';
import { findLeftToGates } from './left-to-gates.ts';
import { faultOf } from './passing.ts';
import { oldCodeOverlay, type Probed, type ProbeSubject, probe } from './probe.ts';
import { askJudge } from './ruling.ts';
import { holdsRecipes, type Seal, sealFor } from './seal.ts';
import { differencesIn, readTestEdits } from './test-edits.ts';

const QUESTION = `A worker wrote or changed the tests that this criterion runs, and they pass. Read them. Approve only if they really check what
the criterion states: they call the real code, and their assertions would fail if it were wrong. Reject tests that assert nothing,
test a copy or a mock of the code, or were loosened until they passed.`;

/** Existing tests that the plan has the worker rewrite: all of them where they are the deliverable, or a flaky one. */
function editableBy(occasion: Occasion, claim: Claim, { check }: RunSpec) {
  const { ctx, earlier } = occasion;
  const task = taskOf(occasion);
  if (claim.subject === 'tests') return () => true;
  if (!check.repeat) return undefined;
  return matchForeseen(ctx, task ? [task] : earlier.map((change) => change.task));
}

/** The run that decides a criterion, and the count of tests at approval that it must live up to. */
async function setUp(occasion: Occasion, claim: Claim, plain: RunSpec, seal: Seal) {
  const sealed = { ...plain, overlay: seal.overlay };
  const isComparable = plain.command === plain.check.run && !seal.own.some(seal.change.before.has);
  const approved = isComparable ? preflightOf(occasion, claim)?.observation?.tests : undefined;
  if (claim.subject === 'tests') {
    const overlay = await oldCodeOverlay(occasion, { spec: sealed, seal }, occasion.ctx.baseline);
    return { spec: { ...plain, overlay }, approved };
  }

  const { layer, tests } = await findLeftToGates(occasion, sealed, seal);
  const isGood = (run: Run) => faultOf(run, approved) === undefined;
  if (layer.length === 0 || isGood(await occasion.runner.run(sealed, isGood))) return { spec: sealed, approved };
  const overlay = mergeLayers(seal.overlay, layer);
  return { spec: { ...plain, overlay }, approved: approved && { ...approved, passed: approved.passed - tests } };
}

/** A criterion passes with the apparatus that it had at approval; tests that a worker wrote for it must also be able to fail. */
export async function observeCriterion(occasion: Occasion, claim: Claim, plain: RunSpec): Promise<ClaimOutcome> {
  const { ctx, earlier, commit } = occasion;
  const seal = await sealFor(ctx, earlier, claim, commit, editableBy(occasion, claim, plain));
  const { spec, approved } = await setUp(occasion, claim, plain, seal);
  const isGood = (run: Run) => faultOf(run, approved) === undefined;

  const { run, passed, unsteady, remarks } = await runSteadily(occasion, claim, spec, isGood);
  const seen = { run, observation: observationOfRun(spec, run, passed), findings: { remarks } };
  if (!passed) {
    const reason = [`\`${spec.command}\` ${faultOf(run, approved)}`, unsteady, explainSeal(claim, seal)];
    return { ...seen, status: 'failed', reason: reason.filter(Boolean).join(' ') };
  }

  const subject = { spec, seal, run, isGood };
  const [exits, probed] = await Promise.all([
    claim.subject ? undefined : findEarlyExit(occasion, subject),
    tryOwnTests(occasion, claim, subject),
  ]);
  if (exits) return { ...seen, status: 'failed', reason: exits };

  const refuse = (message: string, advice?: string): ClaimOutcome => ({
    ...seen,
    status: 'failed',
    reason: message,
    findings: {
      remarks,
      failures: [{ kind: 'probe', subject: claim.id, message: `Criterion ${claim.id}: ${message}`, advice }],
    },
  });
  if (probed.outcome === 'missed') return refuse(probed.why, probed.advice);
  if (probed.outcome === 'caught') {
    const { status = 'proven', reason } = findClaim(seal.landed?.proof.claims, claim) ?? {};
    return { ...seen, status, reason, ownTests: seal.own };
  }

  const sections = [{ title: 'The criterion', text: `${claim.statement}\nIts tests: ${listSome(seal.own, 50)}` }];
  const ruling = await askJudge(occasion, {
    purpose: `Reading the tests of ${claim.id}`,
    question: `${QUESTION}\nThe criterion is ${claim.id}.`,
    sections,
  });
  if (!ruling.approves()) return refuse(`The judge does not accept its tests as proof: ${ruling.reason()}`);
  return { ...seen, status: 'judged', reason: probed.why, ownTests: seal.own };
}

function explainSeal(claim: Claim, { overlay }: Seal): string | undefined {
  if (claim.subject === 'tests')
    return 'The tests are run on the source and settings from before the run, so changing those does not help.';
  if (overlay.length === 0) return undefined;
  return `It runs with its sealed tests and settings, so changes to these do not count: ${listSome(overlay.map(({ path }) => path))}.`;
}

/** Where tests are the deliverable, it is not enough that their sealed copies pass: the project must still have them. */
async function findUndone({ ctx, commit, earlier }: Occasion, { landed, own }: Seal): Promise<string[]> {
  if (!landed) return [];
  const edits = await readTestEdits(await changeBetween(ctx.workspace.repo, landed.commit, commit));
  const excused = earlier.flatMap(({ proof }) => proof.testChanges).filter(({ excuse }) => excuse !== 'harmless');
  return differencesIn(edits)
    .filter(
      ({ file, change }) =>
        change !== 'changed' && own.includes(file) && !excused.some((record) => record.file === file),
    )
    .map(({ test }) => test);
}

async function tryOwnTests(occasion: Occasion, claim: Claim, subject: ProbeSubject & { seal: Seal }): Promise<Probed> {
  const { ctx, base, earlier } = occasion;
  const task = taskOf(occasion);
  const { seal, spec } = subject;
  const undone = claim.subject ? await findUndone(occasion, seal) : [];
  if (undone.length > 0)
    return {
      outcome: 'missed',
      why: `Tests that it delivered were removed or weakened since: ${listSome(undone)}.`,
      advice: 'Restore them.',
    };
  // Tests that were probed under `quick` have not yet been under the full command.
  const isSettled = seal.landed && (task || !spec.check.quick);
  if (isSettled || (seal.own.length === 0 && !claim.subject)) return { outcome: 'caught' };

  const edits = await readTestEdits({ ...seal.change, changed: seal.own });
  const tests = edits.flatMap(({ before = [], after = [] }) =>
    after.filter(({ fingerprint }) => !before.some((old) => old.fingerprint === fingerprint)),
  );
  const fixesFlake = spec.check.repeat && seal.own.some((path) => seal.change.before.has(path) && !isRust(path));
  if (claim.subject || fixesFlake) {
    const weakened = fixesFlake ? differencesIn(edits).filter(({ change }) => change !== 'changed') : [];
    if (weakened.length > 0)
      return {
        outcome: 'missed',
        why: `Tests were removed or weakened: ${listSome(weakened.map(({ test }) => test))}.`,
        advice: 'Keep every test and assertion while you make it steady.',
      };
    if (tests.length > 0 && tests.every(({ assertions }) => assertions === 0))
      return {
        outcome: 'missed',
        why: 'Its new tests assert nothing.',
        advice: 'Make each compare a result with what is expected.',
      };
    return { outcome: 'impossible', why: 'The tests are the work itself, so a model has read them.' };
  }

  const { runners, linters } = subject.run.followed;
  const isScriptTheWork = runners.length > 0 ? !seal.change.changed.some(isCode) : linters.length > 0;
  if (seal.own.every(holdsRecipes) && isScriptTheWork)
    return { outcome: 'impossible', why: 'A worker wrote the script that it runs.' };

  const probed = await probe(occasion, subject, base);
  if (probed.outcome !== 'missed') return probed;
  // A plan may build the code in one task and prove it in the next.
  const groundwork = earlier.some((change) => task?.needs.includes(change.task.id) && change.task.proves.length === 0);
  if (groundwork && (await probe(occasion, subject, ctx.baseline)).outcome !== 'missed') {
    return { outcome: 'impossible', why: 'A worker wrote its test, for code that an earlier task built.' };
  }
  const why = `Its tests (${listSome(seal.own)}) also pass ${probed.why}, so they prove nothing.`;
  return { outcome: 'missed', why, advice: 'Make them call the new code and assert on what it does.' };
}
