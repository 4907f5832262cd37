import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { test } from './support/app.ts';
import { look } from './support/look.ts';
import { openRun } from './support/run-screens.ts';

for (const [view, run] of [
  ['plan', 'sleep 600'],
  ['board', 'test ! -f T1.txt || sleep 600'],
] as const) {
  test(`the ${view} names the command that the run waits for`, async ({ page, bench, serve }) => {
    const project = bench({
      plan: filePlan({ T1: {} }, { gates: [{ id: 'tests', run }] }),
      script: everyWorker(WRITES_ITS_FILE),
    });
    await serve(project);
    const log = await project.create();
    const driven = project.drive(log);
    await openRun(page, log.state.id, view);

    await page.getByText(`Running ${run} (`).waitFor();
    await look(page, `${view}-running-command`);
    log.append({ type: 'halt-requested', how: 'stop' });
    await driven;
  });
}
