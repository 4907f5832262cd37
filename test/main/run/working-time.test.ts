import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { act } from '../../../src/main/run/act.ts';
import { createBench } from '../../support/bench.ts';
import { filePlan } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

test('the time that an agent worked before a stop counts for its task', async () => {
  using bench = createBench({ plan: filePlan({ T1: {} }), script: everyWorker({ signal: 'started', until: 'never' }) });
  const log = await bench.create();
  const driven = bench.drive(log);
  await bench.signalled('started');
  await sleep(1500);

  act(log, { type: 'stop' });
  const { report } = await driven;

  expect(60_000 * (report.tasks[0]?.spend.minutes ?? 0)).toBeGreaterThan(1400);
});
