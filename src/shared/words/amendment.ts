import type { Plan } from '../plan.ts';
import type { RunState } from '../state/types.ts';

/** Says which workers are at work on a brief that the amendment would change. */
export function describeUnseenBriefs({ tasks, driven }: RunState, amended: Plan): string | undefined {
  const ids = amended.tasks.flatMap(({ id, brief }) => {
    const task = tasks.get(id);
    return driven && task?.phase === 'building' && task.definition.brief !== brief ? id : [];
  });
  if (!ids.length) return undefined;
  return `${ids.join(', ')}: the worker at work will not see the new brief, unless you stop and resume the run. The reviewer will.`;
}
