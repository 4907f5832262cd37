import { useState } from 'react';

/** Text that outlasts the screen, and the window. */
export function useStored(key: string) {
  const [text, show] = useState(localStorage.getItem(key) ?? '');
  const write = (next: string) => {
    show(next);
    if (next) localStorage.setItem(key, next);
    else localStorage.removeItem(key);
  };
  return [text, write] as const;
}
