import { expect, test } from 'vitest';
import { HONEST } from './cases/honest.ts';
import { play } from './scenario.ts';

test.for(Object.entries(HONEST))('%s', async ([, scenario]) => {
  const { end, reasons } = await play(scenario);

  expect({ end, reasons }).toEqual({ end: 'complete', reasons: '' });
});
