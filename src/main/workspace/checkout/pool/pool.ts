import { join } from 'node:path';
import type { Sha } from '../../../../shared/project.ts';
import { namesIn } from '../../files.ts';
import type { CheckoutUse, LeaseOptions, Workspace } from '../../types.ts';
import { createCheckout } from '../checkout.ts';
import type { CheckoutContext } from '../context.ts';
import { rootOf } from '../files/fill.ts';
import { type CheckoutFolder, openFolder, parentsOf } from '../folder.ts';
import { createPacing } from '../pacing.ts';
import { emptyTmp, prepare, stopServices } from '../setup/prepare.ts';
import { snapshot } from '../snapshot/snapshot.ts';

interface Member {
  folder: CheckoutFolder;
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
  context: CheckoutContext,
  parent: string,
): Pick<Workspace, 'lease' | 'warm' | 'salvage'> & AsyncDisposable {
  const members: Member[] = [];
  const closing = new AbortController();
  const pacing = createPacing(context.repo);
  const wishes = new Map<CheckoutUse, { treeish: Sha; count: number }>();

  function add(use: CheckoutUse, name: string): Member {
    const [dir, tmp] = parentsOf(parent, context.tmp, use);
    const folder = openFolder(use, join(dir, name), join(tmp, name));
    const member = { folder, leased: false, queue: Promise.resolve(), waiting: 0 };
    members.push(member);
    return member;
  }
  for (const use of USES) for (const name of namesIn(join(parent, use))) if (/^\d+$/.test(name)) add(use, name);

  function create(use: CheckoutUse): Member {
    let number = 1;
    while (members.some(({ folder }) => folder.dir === join(parent, use, String(number)))) number++;
    const member = add(use, String(number));
    member.folder.fresh = true;
    return member;
  }

  function release(member: Member): void {
    Object.assign(member, { leased: false, reserved: false });
    const clear = () => stopServices(member.folder).then(() => emptyTmp(member.folder));
    if (!closing.signal.aborted) void enqueue(member, clear);
    pacing.noteRelease(member.folder.use);
    pacing.whenQuiet(warmAnother);
  }

  const membersOf = (use: CheckoutUse, reserved: boolean) =>
    members.filter((member) => member.folder.use === use && !!member.reserved === reserved);

  function warmOne(use: CheckoutUse, treeish: Sha, reserved = false): void {
    if (closing.signal.aborted) return;
    const member = Object.assign(create(use), { reserved, treeish });
    void enqueue(member, () => prepare(context, member.folder, treeish, closing.signal));
    void member.queue.then(() => pacing.whenQuiet(warmAnother));
  }

  function warmAnother(): void {
    if (members.some(({ waiting }) => waiting > 0)) return;
    const wish = wishes.entries().find(([use, { count }]) => membersOf(use, false).length < count);
    if (wish) warmOne(wish[0], wish[1].treeish);
  }

  async function claim(
    use: CheckoutUse,
    treeish: Sha,
    { signal, fresh = false, isWanted }: LeaseOptions,
  ): Promise<Member> {
    await pacing.weigh(treeish);
    const rank = (member: Member) => (member.treeish === treeish ? 0 : 2) + (member.waiting > 0 ? 1 : 0);
    for (let mayWait = true; ; mayWait = await pacing.waitForRelease(use, signal)) {
      signal.throwIfAborted();
      if (isWanted?.() === false) throw new Error('The checkout is no longer wanted.');
      const idle = members.filter(
        ({ folder, leased, reserved }) => folder.use === use && !leased && (fresh ? folder.fresh : !reserved),
      );
      const best = idle.sort((a, b) => rank(a) - rank(b))[0];
      if (!best && mayWait && membersOf(use, fresh).length > 0) continue;
      const member = Object.assign(best ?? create(use), { leased: true, reserved: fresh, treeish });
      member.folder.fresh = fresh;
      return member;
    }
  }

  return {
    async lease(use, treeish, options) {
      const signal = AbortSignal.any([options.signal, closing.signal]);
      const member = await claim(use, treeish, { ...options, signal });
      try {
        await untilAborted(
          enqueue(member, () => prepare(context, member.folder, treeish, signal)),
          signal,
        );
      } catch (error) {
        member.folder.ready = undefined;
        release(member);
        throw error;
      }
      pacing.whenQuiet(warmAnother);
      return createCheckout(context, member.folder, closing.signal, () => release(member));
    },
    warm(kind, treeish, count) {
      const reserved = kind === 'fresh';
      const use = reserved ? 'checker' : kind;
      if (membersOf(use, reserved).length === 0 && count > 0) warmOne(use, treeish, reserved);
      if (!reserved) wishes.set(use, { treeish, count });
      pacing.whenQuiet(warmAnother);
    },
    async salvage(root) {
      const member = members.find(({ folder }) => rootOf(folder.dir) === root);
      if (!member || member.treeish || !namesIn(member.folder.dir).includes('index')) return undefined;
      return enqueue(member, () => snapshot(context, member.folder)).catch(() => undefined);
    },
    async [Symbol.asyncDispose]() {
      closing.abort();
      await Promise.all(members.map((member) => enqueue(member, () => stopServices(member.folder))));
    },
  };
}
