import { AsyncLocalStorage } from 'node:async_hooks';
import { Semaphore } from 'async-mutex';

const EVERYONE = 1000;
// First come, first served, so a command that must be alone is not starved. One for the process: runs share the machine.
const turns = new Semaphore(EVERYONE);
const held = new AsyncLocalStorage<{ active: boolean }>();

function acquire(weight: number, signal: AbortSignal): Promise<() => void> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    void turns.acquire(weight).then(([, release]) => {
      signal.removeEventListener('abort', abort);
      if (signal.aborted) release();
      else resolve(release);
    });
  });
}

/** Does the work beside others, or with nothing beside it. Commands started within the work share its turn. */
export async function takeTurn<Result>(
  { alone, signal }: { alone?: boolean; signal: AbortSignal },
  work: () => Promise<Result>,
): Promise<Result> {
  if (held.getStore()?.active) return work();
  const release = await acquire(alone ? EVERYONE : 1, signal);
  const turn = { active: true };
  try {
    return await held.run(turn, work);
  } finally {
    turn.active = false;
    release();
  }
}
