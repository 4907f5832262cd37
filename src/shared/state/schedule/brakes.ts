import type { AssignedAgent, Role } from '../../config.ts';
import type { LimitName } from '../../plan.ts';
import type { SessionOutcome } from '../../session.ts';
import { MINUTE, plural, SECOND } from '../../words/format.ts';
import { LIMIT_NAMES, limitsOf } from '../limits.ts';
import type { Outage, Pause, RunState } from '../types.ts';

const LONGEST_BACKOFF = 10 * MINUTE;
/** With the longest wait between tries, this comes to some hours. */
const MAX_OUTAGES_IN_A_ROW = 30;
/** Some agents report a limit of hours as a rate limit. Only its lasting tells them apart. */
const RATE_LIMITS_BEFORE_FALLBACK = 3;

const AMOUNTS: Record<LimitName, (limit: number) => string> = {
  usd: (limit) => `$${limit}`,
  minutes: (limit) => plural(limit, 'minute'),
  sessions: (limit) => plural(limit, 'agent session'),
  tokens: (limit) => `${limit.toLocaleString('en')} tokens`,
};

/** The limit or pause that keeps any agent session from starting, for the run or for this task. */
export function limitReached(state: RunState, task?: string): Pause | undefined {
  if (state.halt)
    return { cause: 'person', message: state.halt === 'stop' ? 'You stopped the run.' : 'You paused the run.' };

  const limits = limitsOf(state, state.sealed?.plan);
  const own = state.tasks.get(task ?? '')?.spend;
  for (const limit of LIMIT_NAMES) {
    if (state.spend[limit] >= limits.run[limit]) {
      return {
        cause: 'brake',
        limit,
        message: `The run has reached its limit of ${AMOUNTS[limit](limits.run[limit])}.`,
      };
    }
    if (own && own[limit] >= limits.task[limit]) {
      return {
        cause: 'brake',
        limit,
        task,
        message: `${task} has reached its limit of ${AMOUNTS[limit](limits.task[limit])}.`,
      };
    }
  }
  return undefined;
}

export type StartBlocker = { pause: Pause } | { until: number; agent?: string };

/** The agent to use for a session now, or why none can start. */
export function agentOrBlocker(
  state: RunState,
  role: Role,
  task: string | undefined,
  now: number,
): { casting: AssignedAgent } | StartBlocker {
  const pause = limitReached(state, task);
  if (pause) return { pause };
  if (!state.cast) throw new Error('A session was wanted before the agents were chosen.');

  const isBuilder = role === 'worker' || role === 'critical';
  const casting = (isBuilder && state.cast.tasks.find(([id]) => id === task)?.[1]) || state.cast.roles[role];
  return agentOrFallback(state, casting, now);
}

const isLastingLimit = ({ end, count }: Outage) =>
  end === 'usage-limit' || (end === 'rate-limit' && count >= RATE_LIMITS_BEFORE_FALLBACK);

/** This agent, its fallback at a lasting limit, or why neither can start. */
export function agentOrFallback(
  state: RunState,
  casting: AssignedAgent,
  now: number,
): { casting: AssignedAgent } | StartBlocker {
  const blocker = blockerOf(state, casting, now);
  if (!blocker) return { casting };

  const { fallback } = casting;
  const outage = state.outages.get(casting.agent);
  if (!fallback || !outage || !isLastingLimit(outage)) return blocker;
  const isUntriedModel = fallback.agent === casting.agent && !outage.models.includes(fallback.model);
  const second = isUntriedModel ? undefined : blockerOf(state, fallback, now);
  if (!second) return { casting: fallback };
  return 'until' in second && 'until' in blocker && second.until < blocker.until ? second : blocker;
}

function blockerOf(state: RunState, { agent }: AssignedAgent, now: number): StartBlocker | undefined {
  const outage = state.outages.get(agent);
  if (!outage) return undefined;
  if (outage.retryAt === undefined) {
    return {
      pause: {
        cause: 'agent',
        message: `${agent} cannot go on without you. ${outage.problem}`,
        command: outage.command,
      },
    };
  }
  return outage.retryAt > now ? { until: outage.retryAt, agent } : undefined;
}

/** When to try an agent again after this outcome; never, where a person must step in. */
export function retryTime(state: RunState, agent: string, outcome: SessionOutcome, now: number): number | undefined {
  const inARow = state.outages.get(agent)?.count ?? 0;
  if (inARow >= MAX_OUTAGES_IN_A_ROW) return undefined;
  const backoff = (first: number) => now + Math.min(first * 2 ** inARow, LONGEST_BACKOFF);

  if (outcome.end === 'unreachable') return backoff(2 * SECOND);
  if (outcome.end === 'rate-limit') return backoff(5 * SECOND);
  if (outcome.end !== 'usage-limit') return undefined;
  // If the stated reset time has passed and the limit remains, the provider's clock differs from ours.
  return outcome.resetsAt ? Math.max(outcome.resetsAt + SECOND, backoff(SECOND)) : now + 2 * LONGEST_BACKOFF;
}
