import type { Plan } from '../../shared/plan.ts';
import { liveTasks } from '../../shared/state/select.ts';
import type { RunState } from '../../shared/state/types.ts';
import type { Workspace } from '../workspace/types.ts';

/** While a worker thinks, prepares the checkouts that will be wanted after it. */
export function warmUp(state: RunState, workspace: Workspace): void {
  const open = liveTasks(state).filter(({ phase }) => phase !== 'done');
  const building = open.filter(({ phase }) => phase === 'building').length;
  const unbuilt = open.filter(({ phase }) => phase === 'waiting').length;
  workspace.warm('reader', state.head, building);
  workspace.warm('worker', state.head, Math.min(state.options.parallel, building + Math.max(0, unbuilt - 1)));
  if (!unbuilt) workspace.warm('fresh', state.head, 1);
}

/** Where no person stands between the preflight and the first workers, their checkouts are made beside it. */
export function warmUpInPreflight({ sealed, options, baseline }: RunState, plan: Plan, workspace: Workspace): void {
  if (sealed || !options.yes || options.planOnly) return;
  workspace.warm(
    'worker',
    baseline,
    Math.min(options.parallel, plan.tasks.filter(({ needs }) => !needs.length).length),
  );
}
