import type { RunState, Spend } from '../../../shared/state/types.ts';
import { useNow } from '../../ui/use-now.ts';

/** What the run has spent by now. The log books time only at the engine's next event, which may be minutes away. */
export function useSpend({ spend, sessions, bookedAt }: RunState, running: boolean): Spend {
  const unbooked = Math.max(0, useNow() - bookedAt);
  const busy = running && sessions.some(({ outcome }) => !outcome);
  return { ...spend, minutes: spend.minutes + (busy ? unbooked / 60_000 : 0) };
}
