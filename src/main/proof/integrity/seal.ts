import { commandOf } from '../../../shared/checks.ts';
import type { Claim } from '../../../shared/plan.ts';
import type { Sha } from '../../../shared/project.ts';
import { kindOf } from '../apparatus/classify.ts';
import { findOwnTests } from '../apparatus/own-tests.ts';
import { restoreApparatus } from '../apparatus/restore.ts';
import type { Apparatus, LaidFile } from '../apparatus/types.ts';
import { findClaim, firstPassOf } from '../inquiry.ts';
import { hiddenFiles } from '../runs.ts';
import { type CommitChange, changeBetween, mergeLayers } from '../trees.ts';
import type { EarlierChange, ProofContext } from '../types.ts';
import { apparatusAt } from './apparatus-at.ts';

/** A claim's apparatus as it was approved, ready to lay over a commit. */
export interface Seal {
  apparatus: Apparatus;
  /** From the baseline to the commit. */
  change: CommitChange;
  overlay: LaidFile[];
  /** The files of the check that workers wrote. */
  own: string[];
  /** The change with which the claim first passed, and which sealed those files. */
  landed?: EarlierChange;
}

const everyCommandOf = ({ check }: Claim) => [commandOf(check) ?? 'true', check.quick ?? []].flat().join('\n');

/** `mayEdit` picks further files that the worker was asked to rewrite. */
export async function sealFor(
  ctx: ProofContext,
  earlier: EarlierChange[],
  claim: Claim,
  commit: Sha,
  mayEdit?: (path: string) => boolean,
): Promise<Seal> {
  const { repo } = ctx.workspace;
  const command = everyCommandOf(claim);
  const [change, apparatus] = await Promise.all([
    changeBetween(repo, ctx.baseline, commit),
    apparatusAt(ctx, claim, ctx.baseline, command),
  ]);
  const first = firstPassOf({ earlier, rejectedHolds: [] }, claim);
  const sealed = first && findClaim(first.proof.claims, claim)?.ownTests;
  const landed = sealed && first;

  const hidden = hiddenFiles(ctx, claim.check).map(({ path }) => path);
  const findOwn = async () => {
    const { tests, support } = await findOwnTests(apparatus, change);
    const visible = tests.filter((path) => !hidden.includes(path));
    const rewritten = change.changed.filter(
      (path) => mayEdit?.(path) && /^(test|support|partial)$/.test(kindOf(apparatus, path) ?? ''),
    );
    return [...new Set([...visible, ...(visible.length > 0 ? support : []), ...rewritten])];
  };
  const own = sealed ?? (change.changed.length > 0 ? await findOwn() : []);
  const approved = change.changed.some((path) => kindOf(apparatus, path))
    ? await restoreApparatus(apparatus, change, own)
    : [];
  if (!landed || own.length === 0) return { apparatus, change, overlay: approved, own, landed };

  const since = await changeBetween(repo, landed.commit, commit);
  const changed = since.changed.filter((path) => own.includes(path));
  const asLanded =
    changed.length > 0
      ? await restoreApparatus(await apparatusAt(ctx, claim, landed.commit, command), { ...since, changed })
      : [];
  return { apparatus, change, overlay: mergeLayers(approved, asLanded), own, landed };
}
