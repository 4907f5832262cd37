import { expect, test } from 'vitest';
import type { Limits } from '../../../src/shared/plan.ts';
import { limitsOf } from '../../../src/shared/state/limits.ts';
import { sealedOf } from '../../../src/shared/state/select.ts';
import { createStory } from '../../support/story.ts';

test('an amended limit replaces a raised one, and the others stay raised', () => {
  const { state, tell } = createStory([{ id: 'T1' }], { limits: { usd: 1, sessions: 2 } });
  const limits: Limits = { usd: 2, sessions: 2, task: { minutes: 3 } };
  const plan = { ...sealedOf(state).plan, limits };

  tell(1, { type: 'limits-raised', limits: { usd: 50, sessions: 40, minutes: 30, task: { minutes: 20, usd: 10 } } });
  tell(2, { type: 'plan-amended', plan, hash: 'new', by: 'person', summary: '', checksChanged: false });

  expect(limitsOf(state)).toMatchObject({ run: { usd: 2, sessions: 40, minutes: 30 }, task: { minutes: 3, usd: 10 } });
});
