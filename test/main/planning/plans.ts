import { type Plan, planSchema } from '../../../src/shared/plan.ts';

export const task = (id: string, rest: object = {}) => ({
  id,
  title: `Build ${id}`,
  brief: `Make ${id} work.`,
  files: ['**'],
  ...rest,
});

export const criterion = (id: string, check: object = {}) => ({
  id,
  statement: `${id} works`,
  check: { kind: 'command' as const, run: `test -f ${id}`, ...check },
});

export const planOf = (rest: object = {}): Plan =>
  planSchema.parse({
    version: 1,
    goal: 'Make it work',
    criteria: [criterion('a')],
    tasks: [task('T1', { proves: ['a'] })],
    ...rest,
  });
