import type { Casting, Prices } from '../../shared/config.ts';
import type { Usage } from '../../shared/session.ts';

/** Those of a strong model, so that a limit on money errs on the safe side. */
const DEFAULT_PRICES: Prices = { input: 5, cached: 0.5, output: 30 };

/** For text whose tokens nobody counted. */
export const tokensIn = (characters: number): number => Math.ceil(characters / 4);

/** Gives a cost to a session that names none: every one of Codex's, and any that was cut off. */
export function withCost(usage: Usage | undefined, { prices = DEFAULT_PRICES }: Casting): Usage | undefined {
  if (!usage || usage.usd !== undefined) return usage;
  const { inputTokens, cachedTokens = 0, outputTokens } = usage;
  const usd = (inputTokens - cachedTokens) * prices.input + cachedTokens * prices.cached + outputTokens * prices.output;
  return { ...usage, usd: usd / 1e6 };
}
