import { isHidden } from '../../../shared/checks.ts';
import type { Remark } from '../../../shared/evidence.ts';
import type { Claim } from '../../../shared/plan.ts';
import {
  type Findings,
  findClaim,
  hasHeld,
  type Inquiry,
  listSome,
  nameOf,
  preflightOf,
  type Tried,
} from '../inquiry.ts';
import { describeExit, observationOfRun, type Run, type RunSpec } from '../runs.ts';
import { findEarlyExit } from './early-exit.ts';
import { excuseLosses } from './excuses.ts';
import { flakeRemark, knownFlakes, runSteadily, type Steadied } from './flaky.ts';
import { coverageOf } from './grounds.ts';
import { failingIn, holdsAgainst, namesTests, newFailuresIn } from './inventory.ts';
import { couldRun, findReplayStart, hadNamedFailures } from './red-gates.ts';
import { findLosses, type Replay, startReplay } from './replay.ts';

const SPEAKS_OF_TESTS = /\b(tests?|specs?)\b(?! +[-!"$])/;

/** A gate that was green and never named a test has nothing to be compared with. */
function needsReference(inquiry: Inquiry, claim: Claim): boolean {
  const tried = preflightOf(inquiry, claim);
  const later = inquiry.earlier.map(({ proof }) => findClaim(proof.claims, claim));
  return tried?.state === 'red' || [tried, ...later].some((seen) => seen?.observation?.tests);
}

async function runAsItStands(inquiry: Inquiry, claim: Claim, spec: RunSpec, reference?: Promise<Run>) {
  const tolerated = (await hadNamedFailures(inquiry, claim, spec)) ? await reference : undefined;
  const isGood = (run: Run) => holdsAgainst(run, tolerated) && !run.lacksToken;
  const binds = !inquiry.task || hasHeld(inquiry, claim) || tolerated !== undefined;
  const once = (run: Run): Steadied => ({ run, passed: isGood(run) });
  const ran = binds
    ? await runSteadily(inquiry, claim, spec, isGood, tolerated)
    : once(await inquiry.runner.run(spec, () => true));
  return { ...ran, binds, tolerated, isGood };
}

async function ruleOnReplay(inquiry: Inquiry, replay: Replay): Promise<Findings> {
  const { claim, spec, from, before } = replay;
  if (before && !(await couldRun(inquiry, claim, { ...spec, commit: from }, before))) return {};
  const losses = await findLosses(inquiry, replay, coverageOf(inquiry));
  return losses.length > 0 ? excuseLosses(inquiry, replay, losses, !isHidden(claim.check)) : {};
}

function remarksForReport({ ctx }: Inquiry, claim: Claim, { command }: RunSpec, run: Run): Remark[] {
  const flakes = knownFlakes(ctx, claim);
  const remarks = flakes.length > 0 ? [flakeRemark(claim, flakes)] : [];
  const runsTests = run.followed.runners.length > 0 || SPEAKS_OF_TESTS.test(`${claim.id} ${command}`);
  if (run.results || !runsTests) return remarks;
  const text = `${nameOf(claim)}: no test names could be read from its output, so only its exit status and its replay count.`;
  return [...remarks, { kind: 'unreadable', text }];
}

/** A gate holds where it passes as it stands, and again with the apparatus from before. */
export async function observeGate(inquiry: Inquiry, claim: Claim, spec: RunSpec): Promise<Tried> {
  const from = await findReplayStart(inquiry, claim, spec);
  const reference = needsReference(inquiry, claim) ? inquiry.runner.reference({ ...spec, commit: from }) : undefined;
  const [head, before, started] = await Promise.all([
    runAsItStands(inquiry, claim, spec, reference),
    reference,
    startReplay(inquiry, claim, spec, from),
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
  const seal = { apparatus: started.apparatus, own: [] };
  const exits = namesTests(run)
    ? undefined
    : await findEarlyExit(inquiry, { spec, seal, run, isGood }, started.overlay);
  if (exits) return { ...seen, status: 'failed', reason: exits };

  const replayed = await ruleOnReplay(inquiry, { ...started, before, head: run, run: started.run ?? run });
  const remarks = [...(head.remarks ?? []), ...(inquiry.task ? [] : remarksForReport(inquiry, claim, spec, run))];
  const findings = { ...replayed, remarks };
  if (replayed.failures?.length)
    return { ...seen, findings, status: 'failed', reason: 'It passes, but not as it was measured before.' };
  const reason = run.exitCode === 0 ? undefined : `These failed before the work too: ${listSome(failingIn(run))}.`;
  return { ...seen, findings, status: 'proven', reason };
}
