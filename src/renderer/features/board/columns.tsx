import { clsx } from 'clsx';
import type { TaskPhase } from '../../../shared/state/types.ts';
import { VirtualList } from '../../ui/virtual-list.tsx';
import type { BoardProps } from './props.ts';
import { TaskCard } from './task-card.tsx';

const COLUMNS: { title: string; phases: TaskPhase[]; empty?: string }[] = [
  { title: 'Needs you', phases: ['blocked'] },
  { title: 'Waiting', phases: ['waiting'], empty: 'Nothing is waiting' },
  { title: 'Building', phases: ['building'], empty: 'No worker is running' },
  { title: 'Checks and review', phases: ['checking', 'reviewing', 'landing'], empty: 'Nothing to check' },
  { title: 'Done', phases: ['done', 'dropped'], empty: 'Nothing has landed' },
];

export function Columns({ state, running, statusOf, onOpen }: BoardProps) {
  const shown = state.sessions.filter(({ role, outcome }) => role === 'worker' || !outcome);
  const sessions = new Map(shown.map((session) => [session.task, session]));
  return (
    <div className="flex min-h-0 flex-1 gap-2 overflow-x-auto">
      {COLUMNS.map(({ title, phases, empty }) => {
        const tasks = [...state.tasks.values()].filter(({ phase }) => phases.includes(phase));
        if (title === 'Done') tasks.sort((a, b) => b.since - a.since);
        if (!tasks.length && !empty) return null;
        return (
          <section
            key={title}
            aria-label={title}
            className={clsx(
              'flex min-w-40 flex-col rounded-lg bg-sunken/70 dark:bg-surface/70',
              // While cards move the columns keep their width.
              running || tasks.length > 0 ? 'flex-2' : 'flex-1',
            )}
          >
            <h2 className="px-3 pt-2 pb-1 font-medium text-xs">
              {title} <span className="ml-1 font-normal text-muted tabular-nums">{tasks.length}</span>
            </h2>
            {tasks.length === 0 ? (
              <p className="px-3 py-1 text-muted text-xs">{empty}</p>
            ) : (
              <VirtualList
                label={`Tasks: ${title}`}
                items={tasks}
                keyOf={({ definition }) => definition.id}
                rowHeight={84}
                gap={6}
                className="min-h-0 flex-1 p-1.5"
              >
                {(task) => {
                  const session = sessions.get(task.definition.id);
                  return (
                    <TaskCard
                      run={state.id}
                      task={task}
                      session={session}
                      {...statusOf(task)}
                      running={running}
                      onOpen={onOpen}
                    />
                  );
                }}
              </VirtualList>
            )}
          </section>
        );
      })}
    </div>
  );
}
