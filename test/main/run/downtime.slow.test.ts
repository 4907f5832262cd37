import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createBench } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

test('after a crash, a session has worked until it fell silent, and the downtime is not counted', async () => {
  const working = { sh: 'sleep 1; echo Still here; sleep 0.3', signal: 'working', until: 'never' };
  using bench = createBench({ plan: filePlan({ T1: {} }), script: everyWorker(working) });
  const log = await bench.create();
  const owner = bench.cli('resume', log.state.id);
  await bench.signalled('working');
  owner.kill('SIGKILL');
  await owner;
  const diedAt = Date.now();
  await sleep(3000);

  bench.setScript(everyWorker(WRITES_ITS_FILE));
  const { state, report } = await bench.drive(log);

  const { ms = 0 } = report.sessions[0] ?? {};
  expect(ms).toBeGreaterThan(900);
  expect((state.sessions[0]?.startedAt ?? 0) + ms).toBeLessThan(diedAt + 2000);
  expect(60_000 * (report.tasks[0]?.spend.minutes ?? 0)).toBeGreaterThan(ms);
});
