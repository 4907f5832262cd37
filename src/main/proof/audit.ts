import type { Preflight, Proof, Remark } from '../../shared/evidence.ts';
import { claimsOf } from '../../shared/plan.ts';
import { openAuditRunner } from './audit-runs.ts';
import { ruleOnEscapes } from './integrity/escapes/rule.ts';
import { findForbidden } from './integrity/scope.ts';
import { listTestChanges } from './integrity/test-changes/edits.ts';
import { allFinished } from './kinds/turns.ts';
import { observeClaims } from './observe.ts';
import type { PartialProof } from './outcome.ts';
import { combineProofs, excusedIn } from './outcome.ts';
import type { ProofRequest } from './request.ts';
import { findLeftovers, mayHoldLeftovers } from './source/leftovers.ts';
import { changeBetween, readTexts } from './trees.ts';
import type { HeadToAudit, ProofContext } from './types.ts';

const MOST_LEFTOVERS = 200;

async function readWholeChange(request: ProofRequest): Promise<PartialProof> {
  const { ctx, base, commit, earlier } = request;
  const { workspace } = ctx;
  const change = await changeBetween(workspace.repo, base, commit);
  const code = change.changed.filter(mayHoldLeftovers);
  const remarks = findLeftovers(...(await Promise.all([readTexts(change.before, code), readTexts(change.after, code)])))
    .slice(0, MOST_LEFTOVERS)
    .map(
      ({ kind, path, line, text }): Remark => ({
        kind,
        text: `${workspace.redact(path)}:${line}: ${workspace.redact(text).slice(0, 200)}`,
      }),
    );
  const excused = earlier.flatMap((landed) => excusedIn(request, landed));
  const testChanges = await listTestChanges(change, excused.toReversed());
  return combineProofs(
    { failures: await findForbidden(request, change), remarks, testChanges },
    await ruleOnEscapes(request, change),
  );
}

export async function checkWholeChange(request: ProofRequest): Promise<Proof> {
  const claims = claimsOf(request.ctx.plan);
  return combineProofs(...(await allFinished([observeClaims(request, claims, () => true), readWholeChange(request)])));
}

/** Checks every gate and criterion again, in full, in unused checkouts, with the baseline's tests and settings. */
export async function auditHead(
  ctx: ProofContext,
  preflight: Preflight,
  { head, ...history }: HeadToAudit,
): Promise<Proof> {
  await using runner = openAuditRunner(ctx, head);
  const request: ProofRequest = {
    kind: 'audit',
    ...history,
    ctx,
    runner,
    preflight,
    base: ctx.baseline,
    commit: head,
    full: true,
  };
  return await checkWholeChange(request);
}
