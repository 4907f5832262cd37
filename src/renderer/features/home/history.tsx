import { useVirtualizer } from '@tanstack/react-virtual';
import { SearchX, Trash2 } from 'lucide-react';
import { useRef, useState } from 'react';
import { Link } from 'wouter';
import { baseName, formatAgo, formatTime } from '../../../shared/format.ts';
import { runRoute } from '../../../shared/routes.ts';
import type { RunSummary } from '../../../shared/state/status.ts';
import { describeCost } from '../../../shared/words/sessions.ts';
import { IconButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Section } from '../../ui/layout.tsx';
import { RUN_STATES, RunBadge } from '../../ui/run-badge.tsx';
import { Empty } from '../../ui/states.tsx';
import { useNow } from '../../ui/use-now.ts';
import { DeleteDialog } from './delete-dialog.tsx';

const ROW_HEIGHT = 40;

const plain = (text: string) => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

function matching(runs: RunSummary[], search: string): RunSummary[] {
  const words = plain(search).split(/\s+/).filter(Boolean);
  if (!words.length) return runs;
  return runs.filter(({ goal, folder, run, state }) => {
    const text = plain(`${goal} ${baseName(folder)} ${run} ${RUN_STATES[state][1]}`);
    return words.every((word) => text.includes(word));
  });
}

function RunRows({ runs, onDelete }: { runs: RunSummary[]; onDelete(summary: RunSummary): void }) {
  const now = useNow(30_000);
  const box = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: runs.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  return (
    <div ref={box} className="max-h-[max(20rem,55vh)] overflow-y-auto">
      <ul className="relative divide-y" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const summary = runs[index];
          if (!summary) return null;
          const { run, state, goal, folder, tasks, spend, updatedAt } = summary;
          return (
            <li
              key={run}
              aria-posinset={index + 1}
              aria-setsize={runs.length}
              className="absolute inset-x-0 flex items-center pr-2 hover:bg-sunken/60"
              style={{ top: start, height: ROW_HEIGHT }}
            >
              <Link
                href={runRoute(run)}
                className="grid h-full min-w-0 flex-1 grid-cols-[6rem_minmax(0,1fr)_7rem_4.5rem_4.5rem_5.5rem] items-center gap-3 pr-2 pl-4 text-muted text-xs tabular-nums -outline-offset-2"
              >
                <RunBadge plain status={state} />
                <span className="truncate text-ink text-sm" title={goal}>
                  {goal}
                </span>
                <span className="truncate" title={folder}>
                  {baseName(folder)}
                </span>
                <span className="truncate text-right">{tasks.total > 0 && `${tasks.done}/${tasks.total} tasks`}</span>
                <span className="truncate text-right">{describeCost(spend)}</span>
                <span className="truncate text-right" title={formatTime(updatedAt)}>
                  {formatAgo(updatedAt, now)}
                </span>
              </Link>
              <IconButton icon={Trash2} label={`Delete: ${goal}`} onClick={() => onDelete(summary)} />
            </li>
          );
        })}
      </ul>
    </div>
  );
}

export function History({ runs }: { runs: RunSummary[] }) {
  const [search, setSearch] = useState('');
  const [deleting, setDeleting] = useState<RunSummary>();
  const found = matching(runs, search);
  const field = (
    <TextField
      type="search"
      label="Search runs"
      hideLabel
      placeholder="Search runs"
      className="w-56"
      value={search}
      onChange={setSearch}
    />
  );
  return (
    <Section title="Runs" count={found.length} actions={field}>
      <div className="overflow-hidden rounded-lg border bg-surface">
        {found.length ? (
          <RunRows key={search} runs={found} onDelete={setDeleting} />
        ) : (
          <Empty icon={SearchX} title="No run matches">
            Search by goal, project or state.
          </Empty>
        )}
      </div>
      {deleting && <DeleteDialog run={deleting.run} goal={deleting.goal} onClose={() => setDeleting(undefined)} />}
    </Section>
  );
}
