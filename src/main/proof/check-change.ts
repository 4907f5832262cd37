import { isMachineCheck, isMeasured } from '../../shared/checks.ts';
import type { Failure, Preflight, Proof } from '../../shared/evidence.ts';
import { type Claim, claimsOf } from '../../shared/plan.ts';
import { ruleOnEscapes } from './integrity/escapes/rule.ts';
import { ruleOnLargeFiles } from './integrity/large-files.ts';
import { findForbidden, ruleOnScope } from './integrity/scope.ts';
import { listTestChanges } from './integrity/test-edits.ts';
import { observeClaims } from './observe.ts';
import type { PartialProof } from './outcome.ts';
import { combineProofs } from './outcome.ts';
import type { ProofRequest } from './request.ts';
import { openRunner } from './runs.ts';
import { changeBetween } from './trees.ts';
import type { ChangeToCheck, ProofContext } from './types.ts';

const EMPTY: Failure = {
  kind: 'empty',
  subject: 'change',
  message: 'The attempt changed no file that git tracks.',
  advice: 'Make the change that the task asks for; ignored files do not count.',
};

/** Checks one attempt, or its rebase. With no failures, it may go on to review or land. */
export async function checkChange(ctx: ProofContext, preflight: Preflight, toCheck: ChangeToCheck): Promise<Proof> {
  const { task, criteria, alsoCriteria, base, commit } = toCheck;
  await using runner = openRunner(ctx);
  const request: ProofRequest = { kind: toCheck.landed ? 'verify' : 'change', ...toCheck, ctx, runner, preflight };
  const isOwn = ({ of, id }: Claim) => of === 'criterion' && criteria.includes(id);
  const claims = claimsOf(ctx.plan).filter(
    (claim) => claim.of === 'gate' || isOwn(claim) || (alsoCriteria.includes(claim.id) && isMachineCheck(claim.check)),
  );

  const change = await changeBetween(ctx.workspace.repo, base, commit);
  const isEmpty = change.changed.length === 0;
  if (isEmpty && !claims.some((claim) => isOwn(claim) && isMachineCheck(claim.check)))
    return combineProofs({ failures: [EMPTY] });
  const forbidden = await findForbidden(request, change);
  if (forbidden.length > 0) return combineProofs({ failures: forbidden });
  const escapes = await ruleOnEscapes(request, change);
  if (escapes.failures?.length) return combineProofs(escapes);

  // An experiment short of its target may still be kept, so it gets every other check.
  const metrics = claims.filter((claim) => isOwn(claim) && isMeasured(claim.check)).map(({ id }) => id);
  const mayBeKept = ({ failures = [] }: PartialProof) =>
    failures.every(({ kind, subject }) => kind === 'criterion' && metrics.includes(subject));
  const observed = await observeClaims(request, claims, mayBeKept);
  if (isEmpty && observed.failures?.length) return combineProofs({ failures: [EMPTY] }, observed);
  if (!mayBeKept(observed)) return combineProofs(observed, escapes);

  const [scope, large, testChanges] = await Promise.all([
    ruleOnScope(request, task, change),
    ruleOnLargeFiles(request, change),
    listTestChanges(change, observed.testChanges ?? []),
  ]);
  return combineProofs({ ...observed, testChanges }, escapes, scope, large);
}
