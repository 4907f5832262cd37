import { useQuery } from '@tanstack/react-query';
import { memo } from 'react';
import { reportSession } from '../../../shared/build-report.ts';
import { formatDuration } from '../../../shared/format.ts';
import type { Session, TaskState } from '../../../shared/state/types.ts';
import { describeAgent, describeCost, formatMinutes } from '../../../shared/words/sessions.ts';
import { trpc } from '../../api/client.ts';
import { ProgressBar } from '../../ui/layout.tsx';
import { PhaseStatus } from '../../ui/status.tsx';
import { useNow } from '../../ui/use-now.ts';

interface TaskCardProps {
  run: string;
  task: TaskState;
  /** The one that is under way, or else the last worker's. */
  session?: Session;
  /** The needs that it still waits for. */
  waitsFor: string;
  running: boolean;
  onOpen(task: string): void;
}

function LatestAction({ run, session }: { run: string; session: Session }) {
  const query = trpc.inspect.latestAction.queryOptions({ run, session: session.id }, { refetchInterval: 1000 });
  return <span className="wrap-anywhere line-clamp-2 font-mono">{useQuery(query).data ?? session.purpose}</span>;
}

function Elapsed({ minutes, since }: { minutes: number; since: number }) {
  return formatDuration(Math.max(1000, minutes * 60_000 + useNow() - since));
}

export const TaskCard = memo(function TaskCard({ run, task, session, waitsFor, running, onOpen }: TaskCardProps) {
  const { definition, phase, attempts, spend, progress, blocked } = task;
  const live = running && session && !session.outcome ? session : undefined;
  const cost = describeCost(spend);
  const note = phase === 'blocked' ? blocked?.summary : phase === 'waiting' && waitsFor && `After ${waitsFor}`;
  return (
    <button
      type="button"
      onClick={() => onOpen(definition.id)}
      className="flex w-full flex-col gap-1 rounded-md border bg-surface px-2.5 py-2 text-left text-muted text-xs hover:border-line-strong dark:bg-sunken"
    >
      <span className="flex w-full items-center justify-between gap-2">
        <span className="truncate font-mono">{definition.id}</span>
        <PhaseStatus plain phase={phase} idle={!running} />
      </span>
      <span className="wrap-anywhere line-clamp-3 font-medium text-ink text-sm">{definition.title}</span>
      {note && <span className="wrap-anywhere line-clamp-3">{note}</span>}
      {live && <LatestAction run={run} session={live} />}
      {progress && (
        <>
          <span>{`${progress.label}: ${progress.done} of ${progress.total}`}</span>
          <ProgressBar {...progress} />
        </>
      )}
      {session && (
        <span className="w-full tabular-nums">
          <span className="block truncate">{describeAgent(reportSession(session))}</span>
          Attempt {attempts.length} ·{' '}
          {live ? <Elapsed minutes={spend.minutes} since={live.startedAt} /> : formatMinutes(spend.minutes)}
          {cost && ` · ${cost}`}
        </span>
      )}
    </button>
  );
});
