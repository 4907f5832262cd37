import { clsx } from 'clsx';
import { ChartGantt } from 'lucide-react';
import { formatDuration, formatTime } from '../../../shared/format.ts';
import { type Span, timelineOf } from '../../../shared/state/timeline.ts';
import { Empty } from '../../ui/states.tsx';
import { Tag } from '../../ui/status.tsx';
import { useNow } from '../../ui/use-now.ts';
import { VirtualList } from '../../ui/virtual-list.tsx';
import type { BoardProps } from './props.ts';

/** Height tells the stages apart as well as colour does. */
const SPANS: Record<Span['kind'], { word: string; look: string }> = {
  building: { word: 'Building', look: 'h-3.5 bg-accent-solid' },
  checking: { word: 'Checking', look: 'h-2.5 bg-muted' },
  reviewing: { word: 'In review', look: 'h-1.5 bg-accent/60' },
  landing: { word: 'Landing', look: 'h-0.75 bg-good' },
  expected: { word: 'Expected', look: 'h-3.5 border border-muted border-dashed' },
};
const ROW = 'grid grid-cols-[max(20rem,28%)_1fr] items-center gap-3 px-3';
const TICKS = [0, 0.25, 0.5, 0.75];

const describeSpan = ({ kind, from, to }: Span) => `${SPANS[kind].word} ${formatDuration(to - from)}`;

export function TimelineView({ state, running, onOpen }: BoardProps) {
  const now = useNow();
  const { from, to, lanes, criticalPath, expectedEnd } = timelineOf(state, now, running);
  if (to === from) return <Empty icon={ChartGantt} title="No task has started yet" />;
  const percent = (ms: number) => `${(100 * ms) / (to - from)}%`;
  const critical = new Set(criticalPath);
  return (
    <div className="flex min-h-0 flex-1 flex-col rounded-lg border bg-surface">
      <div className={clsx(ROW, 'h-8 shrink-0 border-b text-muted text-xs tabular-nums')}>
        <span>Task</span>
        <div className="relative flex h-4 justify-end">
          {TICKS.map((share) => (
            <span key={share} className="absolute border-l pl-1" style={{ left: percent(share * (to - from)) }}>
              {share ? formatDuration(share * (to - from)) : 'Start'}
            </span>
          ))}
          <span className="border-r pr-1">{formatDuration(to - from)}</span>
        </div>
      </div>
      <VirtualList label="Timeline" items={lanes} keyOf={({ task }) => task} rowHeight={32} className="min-h-0 flex-1">
        {({ task, spans }) => (
          <button
            type="button"
            onClick={() => onOpen(task)}
            className={clsx(ROW, 'h-8 w-full text-left -outline-offset-2 hover:bg-sunken')}
          >
            <span className="flex min-w-0 items-center gap-2">
              <span className="max-w-20 shrink-0 truncate font-mono text-muted text-xs">{task}</span>
              <span className="flex-1 truncate">{state.tasks.get(task)?.definition.title}</span>
              {critical.has(task) && <Tag tone="accent">Critical path</Tag>}
            </span>
            <span className="relative flex h-full items-center">
              {spans.map((span) => (
                <span
                  key={span.kind + span.from}
                  title={describeSpan(span)}
                  className={clsx('absolute min-w-px rounded-xs', SPANS[span.kind].look)}
                  style={{ left: percent(span.from - from), width: percent(span.to - span.from) }}
                />
              ))}
              {expectedEnd && (
                <span className="absolute h-full border-ink/50 border-l" style={{ left: percent(now - from) }} />
              )}
              <span className="sr-only">{spans.map(describeSpan).join(', ') || 'Not started'}</span>
            </span>
          </button>
        )}
      </VirtualList>
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t px-3 py-2 text-muted text-xs">
        {Object.values(SPANS).map(({ word, look }) => (
          <span key={word} className="flex items-center gap-1.5">
            <span className={clsx('w-4 rounded-xs', look)} />
            {word}
          </span>
        ))}
        {expectedEnd && <span className="ml-auto">At this pace the last task lands {formatTime(expectedEnd)}</span>}
      </div>
    </div>
  );
}
