import { takeOwnership } from '../store/owner-lock.ts';
import { discardCheckouts } from '../workspace/checkout/discard.ts';
import { removeCheckouts } from '../workspace/open.ts';

/** Reserves a run name for an audit's checkouts. Names are reused, so the next audit cleans up after a killed one. */
export async function reserveCheckoutName(home: string): Promise<{ name: string } & AsyncDisposable> {
  for (let number = 1; ; number++) {
    const name = `branch-audit.${number}`;
    const lock = takeOwnership(home, name);
    if (!lock) continue;
    await using stack = new AsyncDisposableStack();
    stack.use(lock);
    await discardCheckouts(home, name);
    // The verdict does not wait for the disk, except on Windows, where the removal would end with this process.
    stack.defer(() => (process.platform === 'win32' ? removeCheckouts : discardCheckouts)(home, name));
    const held = stack.move();
    return { name, [Symbol.asyncDispose]: () => held.disposeAsync() };
  }
}
