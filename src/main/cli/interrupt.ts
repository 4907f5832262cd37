import { Refusal } from '../../shared/refusal.ts';

/**
 * Aborts on Ctrl-C or a request to end, so that commands under way are ended and their checkouts removed. The listeners
 * stay: the launcher repeats a signal, and libraries end the process on one that nobody else listens to.
 */
export function interruptSignal(reason = new Refusal('Stopped.')): AbortSignal {
  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupt.abort(reason));
  return interrupt.signal;
}
