import { type Plan, planSchema } from '../../../src/shared/plan.ts';
import { criterion, task } from '../../support/plans.ts';

/** A parsed plan: one task that proves the criterion `a`, but for the parts given. */
export const planOf = (parts: object = {}): Plan =>
  planSchema.parse({
    version: 1,
    goal: 'Make it work',
    criteria: [criterion('a', 'test -f a')],
    tasks: [task('T1', ['a'])],
    ...parts,
  });
