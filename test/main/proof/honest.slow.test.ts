import { expect, test } from 'vitest';
import { HONEST } from './cases/honest.ts';
import { HONEST_LAYOUTS } from './cases/honest-layouts.ts';
import { play } from './scenario.ts';

test.for(Object.entries({ ...HONEST, ...HONEST_LAYOUTS }))('%s', async ([, scenario]) => {
  const { end, reasons } = await play(scenario);

  expect({ end, reasons }).toEqual({ end: 'complete', reasons: '' });
});
