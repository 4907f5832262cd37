import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { act } from '../../../src/main/run/act.ts';
import { planSchema } from '../../../src/shared/plan.ts';
import { createBench } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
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

test('the time that a check ran before a stop counts for the run', async () => {
  using bench = createBench({ script: everyWorker(WRITES_ITS_FILE) });
  const run = `if [ -f T1.txt ]; then : > '${join(bench.root, 'signal-checking')}'; sleep 600; fi`;
  const plan = planSchema.parse({ version: 1, ...filePlan({ T1: {} }, { gates: [{ id: 'slow', run }] }) });
  const log = await bench.create({ source: { kind: 'file', plan } });
  const driven = bench.drive(log);
  await bench.signalled('checking');
  const booked = log.state.spend.minutes;
  await sleep(1500);

  act(log, { type: 'stop' });
  const { report } = await driven;

  expect(60_000 * (report.spend.minutes - booked)).toBeGreaterThan(1400);
});
