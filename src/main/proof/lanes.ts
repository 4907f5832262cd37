import type { Sha } from '../../shared/project.ts';
import type { Checkout, Workspace } from '../workspace/types.ts';

const MOST_LANES = 4;
/** Quick commands share one checkout. Another is leased once every one is held by a command that takes longer. */
const PATIENCE_MS = 60;

interface Job {
  commit: Sha;
  work(checkout: Checkout, onStart: () => void): Promise<void>;
  fail(error: unknown): void;
}

/** Gives a piece of work a clean checkout of a commit. It calls `onStart` as its command starts. */
export type Lanes = <Value>(
  commit: Sha,
  work: (checkout: Checkout, onStart: () => void) => Promise<Value>,
) => Promise<Value>;

/** Runs work side by side in as few checkers' checkouts as keep it from waiting. Each is reset between two pieces. */
export function openLanes(
  workspace: Workspace,
  options: { signal: AbortSignal; fresh: boolean },
): Lanes & AsyncDisposable {
  const queue: Job[] = [];
  const idle: Checkout[] = [];
  const working = new Set<Promise<void>>();
  let lanes = 0;
  let slowLanes = 0;
  let closed = false;

  function widen() {
    const [next] = queue;
    if (!next || slowLanes < lanes || lanes >= MOST_LANES) return;
    lanes += 1;
    // Nobody waits for a lane whose `setup` outlasts the work: it goes back to the pool when it is ready.
    const lane = workspace.lease('checker', next.commit, options).then(
      (checkout) => track(drain(checkout, next.commit)),
      (error) => {
        lanes -= 1;
        for (const job of queue.splice(0)) job.fail(error);
      },
    );
    lane.catch(() => {});
  }

  function track(lane: Promise<void>): Promise<void> {
    working.add(lane);
    return lane.finally(() => working.delete(lane));
  }

  async function drain(checkout: Checkout, cleanAt?: Sha) {
    let clean = cleanAt;
    for (let job = queue.shift(); job; job = queue.shift()) {
      await perform(job, checkout, clean === job.commit);
      clean = undefined;
    }
    if (closed) await checkout[Symbol.asyncDispose]();
    else idle.push(checkout);
  }

  async function perform(job: Job, checkout: Checkout, isClean: boolean) {
    let timer: NodeJS.Timeout | undefined;
    let slow = false;
    const turnSlow = () => {
      slow = true;
      slowLanes += 1;
      widen();
    };
    try {
      if (!isClean) await checkout.reset(job.commit, options.signal);
      await job.work(checkout, () => {
        timer ??= setTimeout(turnSlow, PATIENCE_MS);
      });
    } catch (error) {
      job.fail(error);
    }
    clearTimeout(timer);
    if (slow) slowLanes -= 1;
  }

  const use: Lanes = (commit, work) =>
    new Promise((resolve, fail) => {
      if (closed) return fail(new Error('The checks were ended.'));
      queue.push({ commit, fail, work: async (checkout, onStart) => resolve(await work(checkout, onStart)) });
      const checkout = idle.pop();
      if (checkout) track(drain(checkout)).catch(fail);
      else widen();
    });

  return Object.assign(use, {
    async [Symbol.asyncDispose]() {
      closed = true;
      for (const job of queue.splice(0)) job.fail(new Error('The checks were ended.'));
      await Promise.all([...working, ...idle.splice(0).map((checkout) => checkout[Symbol.asyncDispose]())]);
    },
  });
}
