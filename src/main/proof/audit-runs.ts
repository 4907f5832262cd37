import { cached } from '../../shared/cached.ts';
import { findClaim } from '../../shared/claims.ts';
import type { Preflight } from '../../shared/evidence.ts';
import { type Claim, gateClaims } from '../../shared/plan.ts';
import type { Sha } from '../../shared/project.ts';
import type { Workspace } from '../workspace/types.ts';
import { restoreApparatus } from './apparatus/restore.ts';
import { apparatusAt } from './integrity/apparatus-at.ts';
import { runOnce } from './integrity/run-once.ts';
import { openRunner, type Runner, type SharedRuns } from './runs.ts';
import { changeBetween } from './trees.ts';
import type { ProofContext } from './types.ts';

const startedEarly = cached((_: Workspace) => new Map<Sha, SharedRuns>());

/**
 * Runs the gates, and their replays, as an audit of this commit will. Nothing is decided here: that audit reads each run
 * as its own, whether it passed or failed.
 */
export async function startAuditRuns(ctx: ProofContext, preflight: Preflight, commit: Sha): Promise<void> {
  const runs: SharedRuns = startedEarly(ctx.workspace).get(commit) ?? new Map();
  startedEarly(ctx.workspace).set(commit, runs);
  await using runner = openRunner(ctx, runs);
  const change = await changeBetween(ctx.workspace.repo, ctx.baseline, commit);

  async function runGate(claim: Claim): Promise<void> {
    const { check } = claim;
    // A reviewer may be running the same tests, and these gates could not bear that.
    if (check.kind !== 'command' || check.alone || check.repeat) return;
    const spec = { check, command: check.run, commit };
    // Any other gate may be replayed from a later commit than the baseline.
    const hadTests = findClaim(preflight.claims, claim)?.observation?.tests?.passed;
    const overlay = hadTests ? await restoreApparatus(await apparatusAt(ctx, claim, ctx.baseline), change) : [];
    await Promise.allSettled([runOnce(runner, { ...spec, overlay: [] }), runOnce(runner, { ...spec, overlay })]);
  }
  await Promise.allSettled(gateClaims(ctx.plan).map(runGate));
}

/** Takes over the runs that were started for this very commit, so that none of them counts in a second audit. */
export function openAuditRunner(ctx: ProofContext, commit: Sha): Runner {
  const runs = startedEarly(ctx.workspace).get(commit);
  startedEarly(ctx.workspace).delete(commit);
  return openRunner(ctx, runs ?? new Map());
}
