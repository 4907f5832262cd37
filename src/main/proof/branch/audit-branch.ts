import type { Preflight, Proof } from '../../../shared/evidence.ts';
import { type Claim, gateClaims, type Plan } from '../../../shared/plan.ts';
import { isProposedBuild } from '../../../shared/planning/gates.ts';
import type { Sha } from '../../../shared/project.ts';
import { restoreApparatus } from '../apparatus/restore.ts';
import { checkWholeChange } from '../audit.ts';
import { apparatusAt } from '../integrity/apparatus-at.ts';
import { namesTests, testsOf } from '../integrity/inventory.ts';
import { listTestChanges } from '../integrity/test-changes/edits.ts';
import { holdUnreplayed } from '../integrity/test-changes/unreplayed.ts';
import { allFinished } from '../kinds/turns.ts';
import { combineProofs } from '../outcome.ts';
import { preflightWith } from '../preflight.ts';
import type { ProofRequest } from '../request.ts';
import type { CommandResult, Runner, RunSpec } from '../runs.ts';
import { changeBetween } from '../trees.ts';
import type { ProofContext } from '../types.ts';
import { tryNewTests } from './new-tests.ts';
import { openBranchRunner } from './runner.ts';

interface GateOnHead {
  claim: Claim;
  spec: RunSpec;
}

const onlyPasses = (run: CommandResult) => run.exitCode === 0 && !run.setupFailure && !namesTests(run);

/** Runs a gate on the head, and on the base unless it is a build or a linter that passes with the base's own settings. */
async function runOnBoth(ctx: ProofContext, runner: Runner, gate: GateOnHead) {
  const { claim, spec } = gate;
  const runOnBase = () => runner.reference({ ...spec, commit: ctx.baseline });
  const apparatus = await apparatusAt(ctx, claim, ctx.baseline);
  const change = await changeBetween(ctx.workspace.repo, ctx.baseline, spec.commit);
  const overlay = await restoreApparatus(apparatus, change);
  // The base may have far fewer tests, or their results may be in a cache.
  const runOnHead = () => runner.reference({ ...spec, mayBeSlow: true });
  const replay = () => (overlay.length > 0 ? [runner.reference({ ...spec, overlay })] : []);

  if (apparatus.followed.runners.length > 0 || (apparatus.runsTests && !isProposedBuild(claim.id))) {
    const both = allFinished([runOnBase(), runOnHead()]);
    // The replay nearly always needs just these files, so it starts once there is room. Its own call sees any error.
    void Promise.allSettled(replay());
    return { ...gate, before: (await both)[0] };
  }
  const runs = await allFinished([runOnHead(), ...replay()]);
  return { ...gate, before: runs.every(onlyPasses) ? undefined : await runOnBase() };
}

/**
 * Compares a commit that no run made with `ctx.baseline`, using only the plan's gates and no model. Each old test that
 * was weakened or no longer passes is held for a person. `keepGates` chooses the gates that count, once they have run
 * on the base.
 */
export async function auditBranch(
  given: ProofContext,
  head: Sha,
  keepGates = (_: Preflight) => given.plan.gates,
): Promise<{ preflight: Preflight; proof: Proof; gates: Plan['gates'] }> {
  await using runner = openBranchRunner(given);
  const withGates = (gates: Plan['gates']) => ({ ...given, plan: { ...given.plan, gates } });
  const onHead = gateClaims(given.plan).flatMap((claim): GateOnHead[] => {
    const { check } = claim;
    return check.kind === 'command' ? [{ claim, spec: { check, command: check.run, commit: head, overlay: [] } }] : [];
  });
  const ran = await allFinished(onHead.map((gate) => runOnBoth(given, runner, gate)));
  const compared = ran.filter(({ before }) => before);
  const isCompared = ({ id }: Plan['gates'][number]) => compared.some(({ claim }) => claim.id === id);
  const preflight = await preflightWith(withGates(given.plan.gates.filter(isCompared)), runner);
  const gates = keepGates(preflight);
  if (preflight.problems.length > 0) return { preflight, proof: combineProofs(), gates };

  const common = { ctx: withGates(gates), runner, preflight, earlier: [], rejectedHolds: [], full: true };
  const request: ProofRequest = { kind: 'branch', ...common, base: given.baseline, commit: head };
  const checking = checkWholeChange(request);
  const probes = compared.map(async ({ claim, spec }) => {
    // A failure may yet turn out to be chance.
    if ((await runner.reference(spec)).exitCode !== 0) await checking;
    return { remarks: await tryNewTests(request, claim, spec) };
  });
  const proof = combineProofs(...(await allFinished([checking, ...probes])));
  // Preflight has kept its second run of a gate that was flaky.
  const before = await allFinished(compared.map(({ spec }) => runner.reference({ ...spec, commit: given.baseline })));
  const onBase = before.flatMap((run) => testsOf(run));
  const held = await holdUnreplayed(request, proof, onBase);
  // A runner's name for a test may differ from that in the source, so the rest is listed once the held ones are known.
  const ruledOn = held.testChanges.filter(({ excuse }) => excuse !== 'harmless');
  const testChanges = await listTestChanges(await changeBetween(given.workspace.repo, given.baseline, head), ruledOn);
  return { preflight, proof: { ...held, testChanges }, gates };
}
