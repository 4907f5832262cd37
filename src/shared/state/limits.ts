import { cached } from '../cached.ts';
import { descriptorOf } from '../checks.ts';
import { claimsOf, type LimitName, type Limits, type Plan } from '../plan.ts';
import type { RunState, Spend } from './types.ts';

export const LIMIT_NAMES: readonly LimitName[] = ['usd', 'minutes', 'sessions', 'tokens'];

/** The default limits are multiples of this: what one ordinary task may use with all its retries and reviews. */
const SHARE: Spend = { usd: 10, minutes: 60, sessions: 15, tokens: 20_000_000 };
const SHARES_FOR_PLANNING_AND_AUDIT = 3;
const SHARES_FOR_ONE_TASK = 3;

function scale(shares: number): Spend {
  const { usd, minutes, sessions, tokens } = SHARE;
  return { usd: usd * shares, minutes: minutes * shares, sessions: sessions * shares, tokens: tokens * shares };
}

/** Cached, since the limits are asked for once for each task. */
const extraSharesOf = cached((plan: Plan) =>
  claimsOf(plan).reduce((sum, { check }) => sum + descriptorOf(check).extraBudget, 0),
);

/**
 * The limits in force. Each source overrides the one before: the defaults, the config, the plan, and what a person
 * raised.
 */
export function limitsOf(state: RunState, plan: Plan | undefined = state.sealed?.plan): { run: Spend; task: Spend } {
  const extra = plan ? extraSharesOf(plan) : 0;
  const run = scale(SHARES_FOR_PLANNING_AND_AUDIT + (plan?.tasks.length ?? 0) + extra);
  const task = scale(SHARES_FOR_ONE_TASK + extra);
  for (const limits of [state.options.limits, plan?.limits, state.raisedLimits]) {
    for (const name of LIMIT_NAMES) {
      run[name] = limits?.[name] ?? run[name];
      task[name] = limits?.task?.[name] ?? task[name];
    }
  }
  return { run, task };
}

/** The most that one task can use, which is never more than its whole run may. */
export function limitsOfTask({ run, task }: ReturnType<typeof limitsOf>): Spend {
  const lowest = { ...task };
  for (const name of LIMIT_NAMES) lowest[name] = Math.min(run[name], task[name]);
  return lowest;
}

/** A limit that a person raised stays raised after an amendment, unless the amendment changes that limit. */
export function raisedLimitsAfterAmendment(raised: Limits, before: Limits = {}, after: Limits = {}): Limits {
  const kept = (amounts: Limits = {}, old: Limits = {}, now: Limits = {}) =>
    Object.fromEntries(
      LIMIT_NAMES.filter((name) => name in amounts && (now[name] ?? old[name]) === old[name]).map((name) => [
        name,
        amounts[name],
      ]),
    );
  return { ...kept(raised, before, after), task: kept(raised.task, before.task, after.task) };
}
