import { claimLabel, findClaim } from '../../../../shared/claims.ts';
import type { Remark } from '../../../../shared/evidence.ts';
import type { Claim } from '../../../../shared/plan.ts';
import { listSome } from '../../../../shared/words/list.ts';
import { hasPassedBefore, preflightOf } from '../../claims.ts';
import type { ClaimOutcome } from '../../outcome.ts';
import { isOneTask, type ProofRequest } from '../../request.ts';
import { type CommandResult, describeExit, observationOfRun, type RunSpec } from '../../runs.ts';
import { findEarlyExit } from '../early-exit.ts';
import { type FlakeCheckedRun, flakeRemark, knownFlakes, runWithFlakeCheck } from '../flaky.ts';
import { failingIn, failsNoMoreThan, namesTests, newFailuresIn } from '../inventory.ts';
import { findWeakenedTests } from '../test-changes/weakened.ts';
import { couldRun, findReplayStart, hadNamedFailures } from './red-gates.ts';
import { findBrokenIn, replayGate } from './replay.ts';

const SPEAKS_OF_TESTS = /\b(tests?|specs?)\b(?! +[-!"$])/;

/** Whether the gate must also run on the old code. One that passed and names no tests has nothing to compare. */
function needsReference(request: ProofRequest, claim: Claim): boolean {
  const tried = preflightOf(request, claim);
  const later = request.earlier.map(({ proof }) => findClaim(proof.claims, claim));
  return tried?.state === 'red' || [tried, ...later].some((seen) => seen?.observation?.tests);
}

async function runAsItStands(request: ProofRequest, claim: Claim, spec: RunSpec, reference?: Promise<CommandResult>) {
  const tolerated = (await hadNamedFailures(request, claim, spec)) ? await reference : undefined;
  const isGood = (run: CommandResult) => failsNoMoreThan(run, tolerated) && !run.lacksToken;
  const binds = !isOneTask(request) || hasPassedBefore(request, claim) || tolerated !== undefined;
  const once = (run: CommandResult): FlakeCheckedRun => ({ run, passed: isGood(run) });
  const ran = binds
    ? await runWithFlakeCheck(request, claim, spec, isGood, tolerated)
    : once(await request.runner.run(spec, () => true));
  return { ...ran, binds, tolerated, isGood };
}

function remarksForReport({ ctx }: ProofRequest, claim: Claim, { command }: RunSpec, run: CommandResult): Remark[] {
  const flakes = knownFlakes(ctx, claim);
  const remarks = flakes.length > 0 ? [flakeRemark(claim, flakes)] : [];
  const runsTests = run.followed.runners.length > 0 || SPEAKS_OF_TESTS.test(`${claim.id} ${command}`);
  if (run.results || !runsTests) return remarks;
  const text = `${claimLabel(claim)}: no test names could be read from its output, so only its exit status and its replay count.`;
  return [...remarks, { kind: 'unreadable', text }];
}

/** A gate must pass as the worker left it, and again with the tests and settings from before the change. */
export async function observeGate(request: ProofRequest, claim: Claim, spec: RunSpec): Promise<ClaimOutcome> {
  const from = await findReplayStart(request, claim, spec);
  const reference = needsReference(request, claim) ? request.runner.reference({ ...spec, commit: from }) : undefined;
  const running = runAsItStands(request, claim, spec, reference);
  const [head, replay] = await Promise.all([
    running,
    replayGate(request, { claim, spec, from }, { before: reference, head: running.then(({ run }) => run) }),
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
  const exits = namesTests(run) ? undefined : await findEarlyExit(request, { spec, apparatus, run, isGood }, overlay);
  if (exits) return { ...seen, status: 'failed', reason: exits };

  const measuredBefore = !before || (await couldRun(request, claim, { ...spec, commit: from }, before));
  const brokenTests = measuredBefore ? await findBrokenIn(request, replay) : [];
  // In a run, the audit replays the baseline's tests whatever became of them. A branch has no later check.
  if (request.kind === 'branch' && measuredBefore)
    brokenTests.push(...(await findWeakenedTests(request, replay, brokenTests)));
  const remarks = [...(head.remarks ?? []), ...(isOneTask(request) ? [] : remarksForReport(request, claim, spec, run))];
  const reason = run.exitCode === 0 ? undefined : `These failed before the work too: ${listSome(failingIn(run))}.`;
  return { ...seen, findings: { remarks }, brokenTests, status: 'proven', reason };
}
