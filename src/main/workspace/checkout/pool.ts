import { join } from 'node:path';
import type { Sha } from '../../../shared/project.ts';
import { namesIn } from '../files.ts';
import type { CheckoutUse, Workspace } from '../types.ts';
import { createCheckout } from './checkout.ts';
import { rootOf } from './fill.ts';
import { emptyTmp, prepare, stopServices } from './prepare.ts';
import type { Site } from './site.ts';
import { openSlot, parentsOf, type Slot } from './slot.ts';
import { snapshot } from './snapshot.ts';

interface Member {
  slot: Slot;
  leased: boolean;
  /** Warmed for a fresh lease, or on one. */
  reserved?: boolean;
  /** Where it is, or is being brought. */
  treeish?: Sha;
  /** The end of all that is queued for it. Never rejects. */
  queue: Promise<unknown>;
  waiting: number;
}

const USES: CheckoutUse[] = ['worker', 'reader', 'checker'];

function enqueue<Result>(member: Member, work: () => Promise<Result>): Promise<Result> {
  member.waiting++;
  const result = member.queue.then(work).finally(() => member.waiting--);
  // What fails in the background fails again, for a caller to see, at the next lease.
  member.queue = result.catch(() => {});
  return result;
}

function untilAborted<Result>(promise: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** The run's checkouts, beginning with those that earlier owners left in the folder. */
export function createPool(
  site: Site,
  folder: string,
): Pick<Workspace, 'lease' | 'warm' | 'salvage'> & AsyncDisposable {
  const members: Member[] = [];
  const closing = new AbortController();

  function add(use: CheckoutUse, name: string): Member {
    const [dir, tmp] = parentsOf(folder, site.tmp, use);
    const slot = openSlot(use, join(dir, name), join(tmp, name));
    const member = { slot, leased: false, queue: Promise.resolve(), waiting: 0 };
    members.push(member);
    return member;
  }
  for (const use of USES) for (const name of namesIn(join(folder, use))) if (/^\d+$/.test(name)) add(use, name);

  function create(use: CheckoutUse): Member {
    let number = 1;
    while (members.some(({ slot }) => slot.dir === join(folder, use, String(number)))) number++;
    const member = add(use, String(number));
    member.slot.fresh = true;
    return member;
  }

  function release(member: Member): void {
    Object.assign(member, { leased: false, reserved: false });
    const clear = () => stopServices(member.slot).then(() => emptyTmp(member.slot));
    if (!closing.signal.aborted) void enqueue(member, clear);
  }

  return {
    async lease(use, treeish, { signal: given, fresh }) {
      const signal = AbortSignal.any([given, closing.signal]);
      signal.throwIfAborted();
      const rank = (member: Member) => (member.treeish === treeish ? 0 : 2) + (member.waiting > 0 ? 1 : 0);
      const idle = members.filter(
        ({ slot, leased, reserved }) => slot.use === use && !leased && (fresh ? slot.fresh : !reserved),
      );
      const member = idle.sort((a, b) => rank(a) - rank(b))[0] ?? create(use);
      Object.assign(member, { leased: true, reserved: fresh, treeish });
      member.slot.fresh = fresh === true;
      try {
        await untilAborted(
          enqueue(member, () => prepare(site, member.slot, treeish, signal)),
          signal,
        );
      } catch (error) {
        member.slot.ready = undefined;
        release(member);
        throw error;
      }
      return createCheckout(site, member.slot, closing.signal, () => release(member));
    },
    warm(kind, treeish, count) {
      const reserved = kind === 'fresh';
      const use = reserved ? 'checker' : kind;
      const present = members.filter((member) => member.slot.use === use && !!member.reserved === reserved).length;
      for (let made = present; made < (reserved ? 1 : count) && !closing.signal.aborted; made++) {
        const member = Object.assign(create(use), { reserved, treeish });
        void enqueue(member, () => prepare(site, member.slot, treeish, closing.signal));
      }
    },
    async salvage(root) {
      const member = members.find(({ slot }) => rootOf(slot.dir) === root);
      if (!member || member.treeish || !namesIn(member.slot.dir).includes('index')) return undefined;
      return enqueue(member, () => snapshot(site, member.slot)).catch(() => undefined);
    },
    async [Symbol.asyncDispose]() {
      closing.abort();
      await Promise.all(members.map((member) => enqueue(member, () => stopServices(member.slot))));
    },
  };
}
