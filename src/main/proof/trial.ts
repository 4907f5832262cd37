import type { CheckKind, CheckOf } from '../../shared/checks.ts';
import type { Claim } from '../../shared/plan.ts';
import type { Sha } from '../../shared/project.ts';
import { sealFor } from './integrity/seal.ts';
import type { Trial } from './kinds/kind.ts';
import { hiddenFiles } from './runs.ts';
import { mergeLayers } from './trees.ts';
import type { EarlierChange, ProofContext } from './types.ts';

type Setting = Pick<Trial, 'commit' | 'stage' | 'full'> & { earlier: EarlierChange[] };

/** Sets a claim up for its kind of check, which then sees every commit through the sealed apparatus. */
export function trialOf<Kind extends CheckKind>(
  ctx: ProofContext,
  claim: Claim,
  check: CheckOf<Kind>,
  { earlier, ...setting }: Setting,
): Trial<Kind> {
  async function checkout(commit: Sha) {
    const { overlay } = await sealFor(ctx, commit === ctx.baseline ? [] : earlier, claim, commit);
    const fresh = setting.stage === 'audit' && commit === setting.commit;
    const leased = await ctx.workspace.lease('checker', commit, { signal: ctx.signal, fresh });
    try {
      await leased.lay(mergeLayers(overlay, hiddenFiles(ctx, claim.check)));
    } catch (error) {
      await leased[Symbol.asyncDispose]();
      throw error;
    }
    return leased;
  }
  return { ctx, claim, check, ...setting, checkout };
}
