import { isHidden } from '../../../shared/checks.ts';
import type { Remark } from '../../../shared/evidence.ts';
import type { Claim } from '../../../shared/plan.ts';
import type { Sha } from '../../../shared/project.ts';
import { kindOf } from '../apparatus/classify.ts';
import { isTestFile } from '../apparatus/test-paths.ts';
import { findClaim, firstPassOf, hasHeld, type Inquiry, listSome, nameOf, preflightOf } from '../inquiry.ts';
import type { Tried } from '../kinds/command.ts';
import { describeExit, observationOf, type Run, type RunSpec } from '../runs.ts';
import { treeAt } from '../trees.ts';
import { apparatusAt } from './apparatus-at.ts';
import { findEarlyExit } from './early-exit.ts';
import { excuseLosses } from './excuses.ts';
import { flakeRemark, knownFlakes, runSteadily } from './flaky.ts';
import { coverageOf } from './grounds.ts';
import { failingIn, holdsAgainst, namesTests, newFailuresIn } from './inventory.ts';
import { findLosses, startReplay } from './replay.ts';

const NOT_FOUND = [126, 127];

/** Whether a red gate measured anything on a commit, rather than lacking its tool, script or tests. */
async function couldRun({ ctx }: Inquiry, claim: Claim, { commit, command }: RunSpec, run: Run): Promise<boolean> {
  if (run.exitCode === 0 || namesTests(run)) return true;
  if (run.setupFailure || NOT_FOUND.includes(run.exitCode ?? 0)) return false;
  const [tree, apparatus] = await Promise.all([
    treeAt(ctx.workspace.repo, commit),
    apparatusAt(ctx, claim, commit, command),
  ]);
  const { runners, linters, scripts } = apparatus.followed;
  if (runners.length > 0) return tree.files.some((path) => isTestFile(path) && kindOf(apparatus, path) === 'test');
  if (linters.length > 0)
    return tree.files.some(
      (path) => /^(config|partial)$/.test(kindOf(apparatus, path) ?? '') && !path.endsWith('package.json'),
    );
  return scripts.length > 0 && scripts.every(tree.has);
}

/** The audit replays the baseline's apparatus, or that of the first commit that could stand in for it. */
async function replayStart(inquiry: Inquiry, claim: Claim, spec: RunSpec): Promise<Sha> {
  const { ctx, runner, task, base, earlier, rejectedHolds } = inquiry;
  if (task) return base;
  const tried = preflightOf(inquiry, claim);
  const remeasured = earlier.findLast(({ proof }) =>
    proof.testChanges.some(({ test, hold = '' }) => test === nameOf(claim) && !rejectedHolds.includes(hold)),
  );
  if (remeasured && !tried?.observation?.tests?.passed) return remeasured.commit;
  const onBaseline = { ...spec, commit: ctx.baseline };
  if (tried?.state !== 'red' || (await couldRun(inquiry, claim, onBaseline, await runner.reference(onBaseline))))
    return base;
  return firstPassOf(inquiry, claim)?.commit ?? spec.commit;
}

/** A gate holds where it passes as it stands, and again with the apparatus from before. */
export async function observeGate(inquiry: Inquiry, claim: Claim, spec: RunSpec): Promise<Tried> {
  const { ctx, runner, earlier, task } = inquiry;
  const tried = preflightOf(inquiry, claim);
  const from = await replayStart(inquiry, claim, spec);
  const hadTests = [tried, ...earlier.map(({ proof }) => findClaim(proof.claims, claim))].some(
    (seen) => seen?.observation?.tests,
  );
  const reference =
    hadTests || tried?.state === 'red' ? runner.reference({ ...spec, commit: from }) : Promise.resolve(undefined);

  const runHead = async () => {
    // Only a gate that named its tests and was red at approval has failures to tolerate.
    const hadFailures = tried?.state === 'red' && namesTests(await runner.reference({ ...spec, commit: ctx.baseline }));
    const tolerated = hadFailures ? await reference : undefined;
    const isGood = (run: Run) => holdsAgainst(run, tolerated) && !run.lacksToken;
    const binds = !task || hasHeld(inquiry, claim) || hadFailures;
    if (binds) return { binds, tolerated, isGood, ...(await runSteadily(inquiry, claim, spec, isGood, tolerated)) };
    const run = await runner.run(spec, () => true);
    return { binds, tolerated, isGood, run, passed: isGood(run), unsteady: undefined, remarks: [] };
  };
  const [head, before, started] = await Promise.all([runHead(), reference, startReplay(inquiry, claim, spec, from)]);

  const { run } = head;
  const observation = observationOf(spec, run, head.passed);
  if (!head.passed && !head.binds)
    return {
      run,
      observation,
      status: 'unverified',
      reason: 'It was red before the work, and has not passed yet.',
      waived: true,
    };
  if (!head.passed) {
    const failing = newFailuresIn(run, head.tolerated);
    const reason = `\`${spec.command}\` ${describeExit(run)}.${failing.length > 0 ? ` Failing: ${listSome(failing)}.` : ''} ${head.unsteady ?? ''}`;
    return { run, observation, status: 'failed', reason: reason.trim() };
  }

  const measured = { spec, seal: { apparatus: started.apparatus, own: [] }, run, isGood: head.isGood };
  const exits = namesTests(run) ? undefined : await findEarlyExit(inquiry, measured);
  if (exits) return { run, observation, status: 'failed', reason: exits };

  const replay = { ...started, before, head: run, run: started.run ?? run };
  const hasReplay = !before || (await couldRun(inquiry, claim, { ...spec, commit: from }, before));
  const losses = hasReplay ? await findLosses(inquiry, replay, coverageOf(inquiry)) : [];
  const excused = losses.length > 0 ? await excuseLosses(inquiry, replay, losses, !isHidden(claim.check)) : {};
  const flakes = task ? [] : knownFlakes(ctx, claim);
  const remarks = [
    ...(head.remarks ?? []),
    ...(flakes.length > 0 ? [flakeRemark(claim, flakes)] : []),
    ...(task ? [] : unreadable(claim, spec, run)),
  ];
  const findings = { ...excused, remarks };

  if (excused.failures?.length)
    return { run, observation, findings, status: 'failed', reason: 'It passes, but not as it was measured before.' };
  const old = run.exitCode === 0 ? [] : failingIn(run);
  return {
    run,
    observation,
    findings,
    status: 'proven',
    reason: old.length > 0 ? `These failed before the work too: ${listSome(old)}.` : undefined,
  };
}

function unreadable(claim: Claim, { command }: RunSpec, run: Run): Remark[] {
  if (
    run.results ||
    (run.followed.runners.length === 0 && !/\b(tests?|specs?)\b(?! +[-!"$])/.test(`${claim.id} ${command}`))
  )
    return [];
  return [
    {
      kind: 'unreadable',
      text: `${nameOf(claim)}: no test names could be read from its output, so only its exit status and its replay count.`,
    },
  ];
}
