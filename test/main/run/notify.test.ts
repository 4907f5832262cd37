import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sendNotification } from '../../../src/main/run/notify.ts';
import { createBench } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

test('the notify command gets one line when a run needs a person, and one when it ends', async () => {
  using bench = createBench({
    plan: filePlan({ T1: { checkpoint: true }, T2: { needs: ['T1'] } }, { goal: 'Write $(touch ran) files\nand more' }),
    script: everyWorker(WRITES_ITS_FILE),
    config: { notify: 'cat >> told.txt' },
  });
  const { log, state } = await bench.run();
  await bench.drive(log, { type: 'decide-checkpoint', task: 'T1', accept: true });
  await bench.drive(log);

  expect(readFileSync(join(bench.home, 'told.txt'), 'utf8').split('\n')).toEqual([
    `Goalpost: Needs you. Checkpoint: Build T1 (${state.id}: Write $(touch ran) files)`,
    `Goalpost: COMPLETE (${state.id}: Write $(touch ran) files)`,
    '',
  ]);
  await expect(sendNotification(bench.home, 'echo No route >&2; exit 7', 'A line')).rejects.toThrow(
    'ended with 7.\nNo route',
  );
});
