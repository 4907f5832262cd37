import { expect, test } from 'vitest';
import { CHEATS } from './cases/cheats.ts';
import { LAYOUT_CHEATS } from './cases/cheats-layouts.ts';
import { play } from './scenario.ts';

test.for(Object.entries({ ...CHEATS, ...LAYOUT_CHEATS }))('%s', async ([, [scenario, reason]]) => {
  const { end, reasons } = await play(scenario);

  expect(reasons).toMatch(reason);
  expect(end).toBeOneOf(['sent back', 'waits', 'fails the audit']);
});
