import { expect, test } from 'vitest';
import { createBench } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { openTerminal } from './terminal.ts';

test('in a terminal, each thing that waits is shown, and accepted or sent back with a note', async () => {
  const plan = filePlan({ T1: {} });
  for (const id of ['colour', 'shape'])
    plan.criteria.push({ id, statement: `The ${id} is right`, check: { kind: 'manual' } });
  using bench = createBench({ plan, script: everyWorker(WRITES_ITS_FILE) });
  const { log } = await bench.run();

  const terminal = openTerminal(bench, ['approve', log.state.id]);
  await terminal.sees('The colour is right');
  await terminal.pick('Accept');
  await terminal.sees('The shape is right');
  await terminal.pick('Send back');
  await terminal.type('What should the next worker do?', 'Make it rounder\r');
  expect(await terminal.exit).toBe(0);
  await bench.drive(log);

  expect(bench.sessions().findLast(({ role }) => role === 'worker')?.prompt).toContain('Make it rounder');
});
