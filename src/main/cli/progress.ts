import type { Stamped } from '../../shared/events.ts';
import { countTasks } from '../../shared/state/activity.ts';
import { ACTIVE_PHASES, liveTasks } from '../../shared/state/select.ts';
import type { RunState } from '../../shared/state/types.ts';
import { describeCounts, describeRunActivity, taskStatuses } from '../../shared/words/activity.ts';
import { describeRunning } from '../../shared/words/commands.ts';
import { formatDuration, formatMoney, plural } from '../../shared/words/format.ts';
import { printable } from '../../shared/words/printable.ts';
import { describeEvent } from '../report/describe-event.ts';
import type { RunLog } from '../store/run-log.ts';
import { showLiveLines } from './live-lines.ts';

const LONGEST_LINE = 400;
const MOST_LIVE_TASKS = 8;
const FRAMES = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const FRAME_MS = 120;

function linesOf(state: RunState, events: Stamped[]): string[] {
  return events.flatMap((event) => {
    const line = describeEvent(state, event);
    if (!line) return [];
    const time = new Date(event.at).toTimeString().slice(0, 8);
    return `${time}  ${line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line}`;
  });
}

function liveLines(state: RunState, now: number): string[] {
  const spinner = FRAMES[Math.floor(now / FRAME_MS) % FRAMES.length];
  const doing = describeRunActivity(state);
  const running = describeRunning(state, now).map((line) => `  ${line}`);
  if (!state.sealed) return [...running, ...(doing ? [`${spinner} ${doing}`] : [])];

  const statusOf = taskStatuses(state, true);
  const active = liveTasks(state)
    .filter(({ phase }) => ACTIVE_PHASES.includes(phase))
    .slice(0, MOST_LIVE_TASKS);
  const { usd, sessions, minutes } = state.spend;
  const spent = [
    plural(sessions, 'session'),
    usd && formatMoney(usd),
    formatDuration(minutes * 60_000 + now - state.updatedAt),
  ];
  return [
    ...active.map((task) => {
      const { definition, progress } = task;
      const { kind, label, reason } = statusOf(task);
      const count = progress ? ` ${progress.done}/${progress.total}` : '';
      return `  ${definition.id}  ${label.toLowerCase()}${count}  ${definition.title}${kind === 'working' ? '' : `  (${reason})`}`;
    }),
    ...running,
    `${spinner} ${[describeCounts(countTasks(state)), doing, ...spent].filter(Boolean).join(' · ')}`,
  ];
}

/** Prints what happens until it is disposed of: plain lines, and in a terminal a live summary below them. */
export async function showProgress(log: RunLog): Promise<Disposable> {
  // The output of `goalpost plan` is the plan.
  const stream = log.state.options.planOnly ? process.stderr : process.stdout;
  const onLines = (print: (text: string) => void) =>
    log.follow((events) => {
      const lines = linesOf(log.state, events);
      if (lines.length) print(printable(lines.join('\n')));
    });
  if (!stream.isTTY) return { [Symbol.dispose]: onLines((text) => stream.write(`${text}\n`)) };

  const live = await showLiveLines(stream, () => liveLines(log.state, Date.now()), FRAME_MS);
  const unfollow = onLines(live.persist);
  return {
    [Symbol.dispose]() {
      unfollow();
      live[Symbol.dispose]();
    },
  };
}
