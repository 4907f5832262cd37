import { MINUTE, SECOND } from '../../../shared/format.ts';
import type { RunState, Spend } from '../../../shared/state/types.ts';
import { useNow } from '../../ui/use-now.ts';

/** What a task has spent by now, with a session that has run `since` then and is not booked yet. */
export function useTaskSpend(spend: Spend, since: number): Spend {
  return { ...spend, minutes: Math.max(SECOND / MINUTE, spend.minutes + (useNow() - since) / MINUTE) };
}

/** What the run has spent by now. The log books time only at the engine's next event, which may be minutes away. */
export function useSpend({ spend, sessions, bookedAt }: RunState, running: boolean): Spend {
  const unbooked = Math.max(0, useNow() - bookedAt);
  const busy = running && sessions.some(({ outcome }) => !outcome);
  return { ...spend, minutes: spend.minutes + (busy ? unbooked / MINUTE : 0) };
}
