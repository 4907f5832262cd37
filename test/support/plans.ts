import type { z } from 'zod';
import type { planSchema } from '../../src/shared/plan.ts';
import type { Move } from './script.ts';

export type PlanGiven = Omit<z.input<typeof planSchema>, 'version'>;
type TaskGiven = PlanGiven['tasks'][number];

export const criterion = (id: string, run: string, options: object = {}): PlanGiven['criteria'][number] => ({
  id,
  statement: `${id} holds`,
  check: { kind: 'command', run, ...options },
});

export const task = (id: string, proves: string[], rest: Partial<TaskGiven> = {}): TaskGiven => ({
  id,
  title: `Build ${id}`,
  brief: `Do what ${id} needs.`,
  files: ['**'],
  proves,
  ...rest,
});

/** A plan in which each task must write `<id>.txt`, as `WRITES_ITS_FILE` does. Its checks cost next to nothing. */
export function filePlan(tasks: Record<string, Partial<TaskGiven>>, rest: Partial<PlanGiven> = {}): PlanGiven {
  return {
    goal: 'Write a file for each task',
    criteria: Object.keys(tasks).map((id) => criterion(`has-${id}`, `test -f ${id}.txt`)),
    tasks: Object.entries(tasks).map(([id, options]) => task(id, [`has-${id}`], options)),
    ...rest,
  };
}

export const WRITES_ITS_FILE: Move = { sh: 'echo "$GOALPOST_ATTEMPT" > "$GOALPOST_TASK.txt"' };
