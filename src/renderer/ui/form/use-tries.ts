import { useEffect, useState } from 'react';

/** Faults are shown only once a person has tried to save. Each try moves the focus to the first faulty field. */
export function useTries() {
  const [tries, setTries] = useState(0);
  useEffect(() => {
    if (tries) document.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [tries]);
  return { tried: tries > 0, count: () => setTries((before) => before + 1), reset: () => setTries(0) };
}
