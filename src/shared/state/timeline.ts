import { type Forecast, forecast } from './forecast.ts';
import { ACTIVE_PHASES } from './select.ts';
import type { RunState, TaskState } from './types.ts';

export interface Span {
  kind: 'building' | 'checking' | 'reviewing' | 'landing' | 'expected';
  from: number;
  to: number;
}

export interface Lane {
  task: string;
  spans: Span[];
}

export interface Timeline {
  from: number;
  to: number;
  lanes: Lane[];
  /** The chain of needs that decides when the last task lands, first task first. */
  criticalPath: string[];
  /** Missing while nothing runs, and until a first attempt shows how long a task takes. */
  expectedEnd?: number;
}

/** Each moment at which the task entered a stage, oldest first. */
function marksOf({ attempts }: TaskState): [Span['kind'], number][] {
  return attempts.flatMap(({ startedAt, finishedAt, checkedAt, reviewedAt }) => {
    const marks: [Span['kind'], number | undefined][] = [
      ['building', startedAt],
      ['checking', finishedAt],
      ['reviewing', checkedAt],
      ['landing', reviewedAt],
    ];
    return marks.filter((mark): mark is [Span['kind'], number] => mark[1] !== undefined);
  });
}

function pastSpans(task: TaskState, now: number): Span[] {
  const marks = marksOf(task);
  const underWay = ACTIVE_PHASES.includes(task.phase);
  const end = task.landedAt ?? (underWay ? now : undefined);
  return marks.flatMap(([kind, from], index) => {
    const [nextKind, nextAt] = marks[index + 1] ?? [];
    // A stage that never reached its end was no stage: the task was sent back or blocked, and only waited.
    const waits = nextKind === 'building' && kind !== 'building';
    const to = nextAt ?? end;
    return waits || to === undefined || to <= from ? [] : [{ kind, from, to }];
  });
}

function criticalPathOf(state: RunState, lanes: Lane[]): string[] {
  const ends = new Map(lanes.map(({ task, spans }) => [task, spans.at(-1)?.to]));
  const latest = (ids: string[]) =>
    ids
      .filter((id) => ends.get(id) !== undefined)
      .reduce<string | undefined>(
        (best, id) => (best === undefined || (ends.get(id) ?? 0) >= (ends.get(best) ?? 0) ? id : best),
        undefined,
      );
  const path: string[] = [];
  for (let id = latest([...ends.keys()]); id !== undefined; id = latest(state.tasks.get(id)?.definition.needs ?? [])) {
    path.unshift(id);
  }
  return path;
}

/** What each task did when, and what is expected of the rest. `running` is false once nothing drives the run. */
export function timelineOf(state: RunState, now: number, running: boolean): Timeline {
  const clock = running ? now : state.updatedAt;
  const expected: Forecast = running ? forecast(state, now) : new Map();
  const lanes = [...state.tasks].map(([id, task]): Lane => {
    const ahead = expected.get(id);
    const spans = pastSpans(task, clock);
    if (ahead && ahead.landed > ahead.start) spans.push({ kind: 'expected', from: ahead.start, to: ahead.landed });
    return { task: id, spans };
  });
  const starts = lanes.flatMap(({ spans }) => spans[0]?.from ?? []);
  const ends = lanes.flatMap(({ spans }) => spans.at(-1)?.to ?? []);
  const to = ends.length ? Math.max(...ends) : clock;
  return {
    from: Math.min(to, ...starts),
    to,
    lanes,
    criticalPath: criticalPathOf(state, lanes),
    expectedEnd: expected.size ? to : undefined,
  };
}
