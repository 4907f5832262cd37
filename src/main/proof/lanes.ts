import type { Sha } from '../../shared/project.ts';
import { afterIdling } from '../workspace/process/idle-timeout.ts';
import type { Checkout, LeaseOptions, Workspace } from '../workspace/types.ts';

const MOST_LANES = 4;
/** Quick commands share one checkout. Another is leased once every one is held by a command that takes longer. */
const PATIENCE_MS = 60;

interface Work<Value> {
  commit: Sha;
  /** It writes nothing, so it goes first: the next piece of work then needs no reset. */
  onlyReads: boolean;
  /** Calls `onStart` as its command starts. */
  perform(checkout: Checkout, onStart: () => void): Promise<Value>;
}

export interface Lanes extends AsyncDisposable {
  /** Gives a piece of work a clean checkout of its commit. */
  use<Value>(work: Work<Value>): Promise<Value>;
}

type Job = Work<void> & { fail(error: unknown): void };
type Lane = { checkout: Checkout; cleanAt?: Sha };

/** Runs work side by side in as few checkers' checkouts as keep it from waiting. */
export function openLanes(workspace: Workspace, options: LeaseOptions): Lanes {
  const queue: Job[] = [];
  const idle: Lane[] = [];
  const working = new Set<Promise<void>>();
  let lanes = 0;
  let slowLanes = 0;
  let closed = false;

  function failQueue(error: unknown) {
    for (const job of queue.splice(0)) job.fail(error);
  }

  function widen() {
    const [next] = queue;
    if (!next || slowLanes < lanes || lanes >= MOST_LANES) return;
    lanes += 1;
    // Nobody waits for a lane whose `setup` outlasts the work: it goes back to the pool when it is ready.
    workspace.lease('checker', next.commit, { ...options, isWanted: () => queue.length > 0 }).then(
      (checkout) => start({ checkout, cleanAt: next.commit }),
      (error) => {
        lanes -= 1;
        if (queue.length > 0) failQueue(error);
      },
    );
  }

  function start(lane: Lane) {
    const draining: Promise<void> = drain(lane)
      .catch(failQueue)
      .finally(() => working.delete(draining));
    working.add(draining);
  }

  async function drain(lane: Lane) {
    for (let job = queue.shift(); job; job = queue.shift()) await perform(job, lane);
    if (closed) await lane.checkout[Symbol.asyncDispose]();
    else idle.push(lane);
  }

  async function perform(job: Job, lane: Lane) {
    let cancel: (() => void) | undefined;
    let isSlow = false;
    const turnSlow = () => {
      isSlow = true;
      slowLanes += 1;
      widen();
    };
    const isClean = lane.cleanAt === job.commit;
    lane.cleanAt = undefined;
    try {
      if (!isClean) await lane.checkout.reset(job.commit, options.signal);
      await job.perform(lane.checkout, () => {
        cancel ??= afterIdling(PATIENCE_MS, turnSlow);
      });
      if (job.onlyReads) lane.cleanAt = job.commit;
    } catch (error) {
      job.fail(error);
    }
    cancel?.();
    if (isSlow) slowLanes -= 1;
  }

  return {
    use: (work) =>
      new Promise((resolve, fail) => {
        if (closed) return fail(new Error('The checks were ended.'));
        const job: Job = { ...work, fail, perform: async (...given) => resolve(await work.perform(...given)) };
        queue.splice(work.onlyReads ? queue.findLastIndex(({ onlyReads }) => onlyReads) + 1 : queue.length, 0, job);
        const lane = idle.pop();
        if (lane) start(lane);
        else widen();
      }),
    async [Symbol.asyncDispose]() {
      closed = true;
      failQueue(new Error('The checks were ended.'));
      await Promise.all([...working, ...idle.splice(0).map(({ checkout }) => checkout[Symbol.asyncDispose]())]);
    },
  };
}
