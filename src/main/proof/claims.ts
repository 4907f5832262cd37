import { type ClaimRef, findClaim } from '../../shared/claims.ts';
import type { ClaimResult, Preflight, Proof } from '../../shared/evidence.ts';
import type { ClaimPreflight } from './kinds/kind.ts';
import type { ProofRequest } from './request.ts';
import type { History } from './types.ts';

export const preflightOf = ({ preflight }: ProofRequest, claim: ClaimRef): ClaimPreflight | undefined =>
  findClaim(preflight.claims, claim);

export const isPassed = (result: Pick<ClaimResult, 'status'> | undefined): boolean =>
  result?.status === 'proven' || result?.status === 'judged';

export const firstPassOf = ({ earlier }: Pick<History, 'earlier'>, claim: ClaimRef) =>
  earlier.find(({ proof }) => isPassed(findClaim(proof.claims, claim)));

/** A gate that failed before the work must pass once it has first passed, and at the audit. */
export const hasPassedBefore = (request: ProofRequest, claim: ClaimRef): boolean =>
  preflightOf(request, claim)?.state !== 'red' || firstPassOf(request, claim) !== undefined;

/** Whether a gate or `setup` that failed before the work passes in this proof for the first time, and binds from then on. */
export function hasFirstPass(proof: Proof, preflight: Preflight, earlier: History['earlier']): boolean {
  if (preflight.setupIsRed && proof.setupRan && !earlier.some((change) => change.proof.setupRan)) return true;
  return preflight.claims
    .filter(({ of, state }) => of === 'gate' && state === 'red')
    .some((gate) => isPassed(findClaim(proof.claims, gate)) && !firstPassOf({ earlier }, gate));
}
