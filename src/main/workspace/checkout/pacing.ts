import { EventEmitter, once } from 'node:events';
import type { Sha } from '../../../shared/project.ts';
import { listEntries } from '../git/objects.ts';
import { afterIdling } from '../process/idle-timeout.ts';
import type { CheckoutUse, Repo } from '../types.ts';

/** About what it costs to write a file and remove it again. */
const MS_A_FILE = 0.12;
const LONGEST_PATIENCE_MS = 3000;

/**
 * A new checkout of a large project costs seconds. So the pool grows only where its checkouts are held for longer than
 * that, and grows ahead of need only while nothing else is going on.
 */
export function createPacing(repo: Repo) {
  const released = new EventEmitter().setMaxListeners(0);
  let quiet: NodeJS.Timeout | undefined;
  let patienceMs = 0;

  return {
    async weigh(treeish: Sha): Promise<void> {
      patienceMs ||= Math.min(LONGEST_PATIENCE_MS, Math.ceil((await listEntries(repo, treeish)).size * MS_A_FILE));
    },
    noteRelease: (use: CheckoutUse) => void released.emit(use),
    /** Whether a checkout came back before a new one would have been the better buy. */
    async waitForRelease(use: CheckoutUse, signal: AbortSignal): Promise<boolean> {
      const impatience = new AbortController();
      const cancel = afterIdling(patienceMs, () => impatience.abort());
      const [outcome] = await Promise.allSettled([
        once(released, use, { signal: AbortSignal.any([signal, impatience.signal]) }),
      ]);
      cancel();
      signal.throwIfAborted();
      return outcome.status === 'fulfilled';
    },
    /** Each call puts the work off again. */
    whenQuiet(work: () => void): void {
      clearTimeout(quiet);
      quiet = setTimeout(work, patienceMs).unref();
    },
  };
}
