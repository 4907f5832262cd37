import { EventEmitter } from 'node:events';
import { messageOf } from '../../shared/refusal.ts';
import { act } from '../run/act.ts';
import { driveRun } from '../run/drive.ts';
import { openStore, type Store } from '../store/database.ts';
import { openRunLog, type RunLog } from '../store/run-log.ts';
import { findRun } from '../store/runs.ts';

/** How many folded logs are kept, so that a screen's many questions about one run fold it once. */
const KEPT_LOGS = 8;

/** The runs of one data folder, for a process that stays up. */
export interface Engine {
  home: string;
  store: Store;
  logOf(run: string): RunLog;
  /** Drives the run in the background. */
  drive(log: RunLog): void;
  /** The runs that this process drives now. */
  driving(): string[];
  /** Why the last drive ended without being able to say so in the log. */
  failureOf(run: string): string | undefined;
  /** `change`: a drive began or ended, or a run was deleted. */
  changes: EventEmitter<{ change: [] }>;
}

/** Disposing of it stops the runs that it drives, which keeps their work. */
export function openEngine(home: string): Engine & AsyncDisposable {
  const store = openStore(home);
  const logs = new Map<string, RunLog>();
  const drives = new Map<string, { log: RunLog; again: boolean; done?: Promise<void> }>();
  const failures = new Map<string, string>();
  const changes: Engine['changes'] = new EventEmitter<{ change: [] }>().setMaxListeners(0);

  function logOf(name: string): RunLog {
    const run = findRun(store, name);
    const log = drives.get(run)?.log ?? logs.get(run) ?? openRunLog(store, run);
    logs.delete(run);
    logs.set(run, log);
    for (const old of [...logs.keys()].slice(0, -KEPT_LOGS)) logs.delete(old);
    log.catchUp();
    return log;
  }

  function drive(log: RunLog): void {
    const run = log.state.id;
    const current = drives.get(run);
    if (current) {
      // A drive that has rested, and is only tidying up, no longer sees what was just asked of it.
      current.again ||= !log.state.driven;
      return;
    }
    const entry: NonNullable<ReturnType<typeof drives.get>> = { log, again: false };
    const stopFollowing = log.follow(() => {
      if (log.state.driven) entry.again = false;
    });
    drives.set(run, entry);
    failures.delete(run);
    entry.done = driveRun(log)
      .then(
        () => {},
        (error) => void failures.set(run, messageOf(error)),
      )
      .finally(() => {
        stopFollowing();
        drives.delete(run);
        if (entry.again) drive(log);
        changes.emit('change');
      });
    changes.emit('change');
  }

  async function stopAll(): Promise<void> {
    await Promise.allSettled(
      [...drives.values()].map(async (entry) => {
        // One that has yet to start would forget the request as it does.
        const stop = () => entry.log.state.driven && !entry.log.state.halt && act(entry.log, { type: 'stop' });
        const stopFollowing = entry.log.follow(stop);
        entry.again = false;
        stop();
        await entry.done;
        stopFollowing();
      }),
    );
  }

  return {
    home,
    store,
    logOf,
    drive,
    driving: () => [...drives.keys()],
    failureOf: (run) => failures.get(run),
    changes,
    async [Symbol.asyncDispose]() {
      await stopAll();
      store[Symbol.dispose]();
    },
  };
}
