import { useSyncExternalStore } from 'react';

/** One timer for each interval, so that all the clocks of a screen move in one frame. */
function createClock(ms: number) {
  const listeners = new Set<() => void>();
  let now = Date.now();
  let timer: ReturnType<typeof setInterval> | undefined;
  function tick(): void {
    now = Date.now();
    for (const listener of listeners) listener();
  }
  return {
    read: () => now,
    subscribe(listener: () => void) {
      listeners.add(listener);
      timer ??= setInterval(tick, ms);
      // A clock that has just appeared must not start behind.
      tick();
      return () => {
        listeners.delete(listener);
        if (listeners.size > 0) return;
        clearInterval(timer);
        timer = undefined;
      };
    },
  };
}

const clocks = new Map<number, ReturnType<typeof createClock>>();

/** The present time, renewed every `ms`. */
export function useNow(ms = 1000): number {
  const clock = clocks.get(ms) ?? createClock(ms);
  clocks.set(ms, clock);
  return useSyncExternalStore(clock.subscribe, clock.read);
}
