import { useState } from 'react';
import { liveTasks } from '../../../shared/state/select.ts';
import type { TaskPhase } from '../../../shared/state/types.ts';
import type { RunProps } from '../../api/use-run.ts';
import { Empty } from '../../ui/states.tsx';
import { PhaseStatus, type Tone } from '../../ui/status.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { TaskGraph } from '../../ui/task-graph.tsx';
import { AddTask } from './add-task.tsx';
import { Agents } from './agents.tsx';
import { Banners } from './banners.tsx';
import { Columns } from './columns.tsx';
import { Experiments } from './experiments.tsx';
import { Notes } from './notes.tsx';
import { Overview } from './overview.tsx';
import { Spending } from './spending.tsx';
import { TaskPanel } from './task/task-panel.tsx';
import { TimelineView } from './timeline-view.tsx';

const VIEWS = ['Columns', 'Graph', 'Timeline', 'Experiments', 'Agents', 'Spending', 'Notes'] as const;

const TONE_OF: Partial<Record<TaskPhase, Tone>> = {
  building: 'accent',
  checking: 'accent',
  reviewing: 'accent',
  landing: 'accent',
  done: 'good',
  blocked: 'warn',
};

export function BoardScreen({ state, owned }: RunProps) {
  const [view, setView] = useState<(typeof VIEWS)[number]>('Columns');
  const [opened, setOpened] = useState<string>();
  if (!state.sealed)
    return <Empty title="Nothing to build yet">The tasks appear here once the plan is approved.</Empty>;

  const { plan } = state.sealed;
  const running = owned && state.driven;
  const props = { state, running, onOpen: setOpened };
  const metrics = plan.criteria.filter(({ check }) => check.kind === 'metric');
  const task = state.tasks.get(opened ?? '');
  return (
    <div className="flex min-h-0 flex-1 flex-col gap-3 px-6 py-4">
      <Overview {...props} />
      <Banners {...props} />
      <Tabs
        label="Views of the run"
        tabs={VIEWS.filter((id) => id !== 'Experiments' || metrics.length).map((id) => ({ id, label: id }))}
        value={view}
        onChange={(id) => setView(id)}
        actions={<AddTask state={state} plan={plan} />}
      >
        {view === 'Columns' && <Columns {...props} />}
        {view === 'Graph' && (
          <TaskGraph
            className="min-h-0 flex-1"
            selected={opened}
            onSelect={setOpened}
            tasks={liveTasks(state).map(({ definition, phase }) => ({
              ...definition,
              badge: <PhaseStatus plain phase={phase} idle={!running} />,
              tone: TONE_OF[phase],
            }))}
          />
        )}
        {view === 'Timeline' && <TimelineView {...props} />}
        {view === 'Experiments' && <Experiments state={state} metrics={metrics} />}
        {view === 'Agents' && <Agents {...props} />}
        {view === 'Spending' && <Spending {...props} />}
        {view === 'Notes' && <Notes state={state} plan={plan} />}
      </Tabs>
      {task && <TaskPanel state={state} running={running} task={task} onClose={() => setOpened(undefined)} />}
    </div>
  );
}
