import { useSyncExternalStore } from 'react';

const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** An unsaved edit. It lives in `drafts`, so it outlasts a look at another screen. */
export function useDraft<Draft>(drafts: Map<string, Draft | undefined>, key: string) {
  const set = (next: Draft | undefined) => {
    drafts.set(key, next);
    for (const listener of listeners) listener();
  };
  return [useSyncExternalStore(subscribe, () => drafts.get(key)), set] as const;
}
