import type { RunEvent } from '../../../shared/events.ts';
import type { Failure } from '../../../shared/evidence.ts';
import { failureForPrompt } from '../../../shared/evidence.ts';
import { type Task, taskSchema } from '../../../shared/plan.ts';
import type { RunState } from '../../../shared/state/types.ts';

type Fix = Pick<Task, 'title' | 'brief'> & Partial<Pick<Task, 'proves' | 'changes_tests' | 'checkpoint' | 'needs'>>;

/** A task outside the plan, for what the audit or a person found missing. It faces the same proof as any other. */
export function addFixTask(
  state: RunState,
  origin: 'audit' | 'person',
  fix: Fix,
): Extract<RunEvent, { type: 'task-added' }> {
  let number = 1;
  while (state.tasks.has(`FIX${number}`)) number++;
  const id = `FIX${number}`;
  return { type: 'task-added', task: id, origin, definition: taskSchema.parse({ id, files: ['**'], ...fix }) };
}

export function fixFor(failures: Failure[], gaps: string[]): Fix {
  const faults = [...failures.map(failureForPrompt), ...gaps];
  return {
    title: 'Finish what the audit found missing',
    brief: [
      'The planned work has landed, and the audit of the whole found this. Mend it, and nothing else.',
      ...faults,
    ].join('\n\n'),
    proves: [...new Set(failures.filter(({ kind }) => kind === 'criterion').map(({ subject }) => subject))],
  };
}
