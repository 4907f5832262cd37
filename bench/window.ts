import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron, type ElectronApplication } from 'playwright-core';
import { packageRoot } from '../src/main/store/paths.ts';
import { planSchema } from '../src/shared/plan.ts';
import { runRoute } from '../src/shared/routes.ts';
import { button, runState } from '../test/e2e/app/support/locate.ts';
import { createBench } from '../test/support/bench.ts';
import { pathWithoutAgents } from '../test/support/path.ts';
import { filePlan, WRITES_ITS_FILE } from '../test/support/plans.ts';
import { type Benchmark, planOf, timeRun, unrelated } from './measure.ts';

const TASKS = 20;
const IDLE_SECONDS = 10;

/** Seconds of processor time, over all of the app's processes. */
const processorSeconds = (app: ElectronApplication) =>
  app.evaluate(({ app }) => app.getAppMetrics().reduce((sum, { cpu }) => sum + (cpu.cumulativeCPUUsage ?? 0), 0));

/** Gives a function that ends the watch, with the longest time for which the main thread ran no timer. */
async function watchStalls(app: ElectronApplication) {
  const watch = await app.evaluateHandle(() => {
    const seen = { at: performance.now(), longest: 0 };
    const timer = setInterval(() => {
      const at = performance.now();
      Object.assign(seen, { at, longest: Math.max(seen.longest, at - seen.at) });
    }, 5);
    return { seen, timer };
  });
  return () =>
    watch.evaluate(({ seen, timer }) => {
      clearInterval(timer);
      return seen.longest;
    });
}

/** Needs Electron and a display. */
export const window: Benchmark = async function* () {
  using busy = createBench({ plan: planOf(unrelated(TASKS)), script: { worker: { '*': WRITES_ITS_FILE } } });
  const app = await _electron.launch({
    executablePath: createRequire(import.meta.url)('electron'),
    args: [packageRoot()],
    // With TERM set, the app does not ask the login shell, which would put real agents back on the path.
    env: { ...process.env, PATH: pathWithoutAgents, GOALPOST_HOME: busy.home, TERM: 'xterm' },
  });
  await using _ = { [Symbol.asyncDispose]: () => app.close() };
  const page = await app.firstWindow();
  page.setDefaultTimeout(300_000);
  const open = async (run: string) => {
    await page.evaluate((route) => Object.assign(location, { hash: route }).hash, runRoute(run, 'board'));
    await button(page, 'Resume').waitFor();
  };

  await open((await busy.create({ parallel: 3 })).state.id);
  const [endWatch, started] = [await watchStalls(app), performance.now()];
  await button(page, 'Resume').click();
  await runState(page).getByText('Complete').waitFor();
  const [inApp, stall] = [performance.now() - started, await endWatch()];
  yield { name: `the main thread's longest stall in a run of ${TASKS} tasks`, value: stall, unit: 'ms', atMost: 100 };
  yield { name: 'that run, against the command line', value: inApp / (await timeRun(busy)).ms, unit: 'times' };

  busy.setScript({ worker: { '*': { ...WRITES_ITS_FILE, signal: 'waiting', until: 'go' } } });
  const plan = { version: 1, ...filePlan({ T1: {}, T2: {}, T3: {}, T4: { needs: ['T1'] } }) };
  await open((await busy.create({ source: { kind: 'file', plan: planSchema.parse(plan) } })).state.id);
  await button(page, 'Resume').click();
  await busy.signalled('waiting');
  await sleep(5000);
  const before = await processorSeconds(app);
  await sleep(IDLE_SECONDS * 1000);
  const share = ((await processorSeconds(app)) - before) / IDLE_SECONDS;
  busy.signal('go');
  await runState(page).getByText('Complete').waitFor();
  yield { name: 'a board that waits for three workers', value: 100 * share, unit: '% of a core', atMost: 3 };
};
