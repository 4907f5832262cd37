import { useEffect, useState } from 'react';

/** Faults are shown only once a person has tried to save. Each try moves the focus to the first faulty field. */
export function useTries() {
  const [tries, setTries] = useState(0);
  useEffect(() => {
    const faulty = tries ? document.querySelector<HTMLElement>('[aria-invalid=true]') : null;
    faulty?.focus({ preventScroll: true });
    faulty?.scrollIntoView({ block: 'center' });
  }, [tries]);
  return { tries, countTry: () => setTries((before) => before + 1), resetTries: () => setTries(0) };
}
