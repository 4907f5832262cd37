import type { Remark } from '../../../../shared/evidence.ts';
import type { Claim } from '../../../../shared/plan.ts';
import { listSome } from '../../../../shared/words/list.ts';
import { findClaim, hasHeld, nameOf, preflightOf } from '../../claims.ts';
import { isOneTask, type Occasion } from '../../occasion.ts';
import type { ClaimOutcome } from '../../outcome.ts';
import { type CommandResult, describeExit, observationOfRun, type RunSpec } from '../../runs.ts';
import { findEarlyExit } from '../early-exit.ts';
import { flakeRemark, knownFlakes, runSteadily, type Steadied } from '../flaky.ts';
import { failingIn, holdsAgainst, namesTests, newFailuresIn } from '../inventory.ts';
import { findWeakenedTests } from '../test-changes/weakened.ts';
import { couldRun, findReplayStart, hadNamedFailures } from './red-gates.ts';
import { findBrokenIn, replayGate } from './replay.ts';

const SPEAKS_OF_TESTS = /\b(tests?|specs?)\b(?! +[-!"$])/;

/** A gate that was green and never named a test has nothing to be compared with. */
function needsReference(occasion: Occasion, claim: Claim): boolean {
  const tried = preflightOf(occasion, claim);
  const later = occasion.earlier.map(({ proof }) => findClaim(proof.claims, claim));
  return tried?.state === 'red' || [tried, ...later].some((seen) => seen?.observation?.tests);
}

async function runAsItStands(occasion: Occasion, claim: Claim, spec: RunSpec, reference?: Promise<CommandResult>) {
  const tolerated = (await hadNamedFailures(occasion, claim, spec)) ? await reference : undefined;
  const isGood = (run: CommandResult) => holdsAgainst(run, tolerated) && !run.lacksToken;
  const binds = !isOneTask(occasion) || hasHeld(occasion, claim) || tolerated !== undefined;
  const once = (run: CommandResult): Steadied => ({ run, passed: isGood(run) });
  const ran = binds
    ? await runSteadily(occasion, claim, spec, isGood, tolerated)
    : once(await occasion.runner.run(spec, () => true));
  return { ...ran, binds, tolerated, isGood };
}

function remarksForReport({ ctx }: Occasion, claim: Claim, { command }: RunSpec, run: CommandResult): Remark[] {
  const flakes = knownFlakes(ctx, claim);
  const remarks = flakes.length > 0 ? [flakeRemark(claim, flakes)] : [];
  const runsTests = run.followed.runners.length > 0 || SPEAKS_OF_TESTS.test(`${claim.id} ${command}`);
  if (run.results || !runsTests) return remarks;
  const text = `${nameOf(claim)}: no test names could be read from its output, so only its exit status and its replay count.`;
  return [...remarks, { kind: 'unreadable', text }];
}

/** A gate holds where it passes as it stands, and again with the apparatus from before. */
export async function observeGate(occasion: Occasion, claim: Claim, spec: RunSpec): Promise<ClaimOutcome> {
  const from = await findReplayStart(occasion, claim, spec);
  const reference = needsReference(occasion, claim) ? occasion.runner.reference({ ...spec, commit: from }) : undefined;
  const running = runAsItStands(occasion, claim, spec, reference);
  const [head, replay] = await Promise.all([
    running,
    replayGate(occasion, { claim, spec, from }, { before: reference, head: running.then(({ run }) => run) }),
  ]);
  const { run, isGood } = head;
  const seen = { run, observation: observationOfRun(spec, run, head.passed) };

  if (!head.passed) {
    if (!head.binds)
      return {
        ...seen,
        status: 'unverified',
        reason: 'It was red before the work, and has not passed yet.',
        waived: true,
      };
    const failing = newFailuresIn(run, head.tolerated);
    const parts = [
      `\`${spec.command}\` ${describeExit(run)}.`,
      failing.length > 0 && `Failing: ${listSome(failing)}.`,
      head.unsteady,
    ];
    return { ...seen, status: 'failed', reason: parts.filter(Boolean).join(' ') };
  }
  const { apparatus, before, overlay } = replay;
  const exits = namesTests(run) ? undefined : await findEarlyExit(occasion, { spec, apparatus, run, isGood }, overlay);
  if (exits) return { ...seen, status: 'failed', reason: exits };

  const measuredBefore = !before || (await couldRun(occasion, claim, { ...spec, commit: from }, before));
  const brokenTests = measuredBefore ? await findBrokenIn(occasion, replay) : [];
  // In a run, the audit replays the baseline's tests whatever became of them. A branch has no later check.
  if (occasion.kind === 'branch' && measuredBefore) brokenTests.push(...(await findWeakenedTests(occasion, replay)));
  const remarks = [
    ...(head.remarks ?? []),
    ...(isOneTask(occasion) ? [] : remarksForReport(occasion, claim, spec, run)),
  ];
  const reason = run.exitCode === 0 ? undefined : `These failed before the work too: ${listSome(failingIn(run))}.`;
  return { ...seen, findings: { remarks }, brokenTests, status: 'proven', reason };
}
