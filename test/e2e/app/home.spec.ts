import { existsSync } from 'node:fs';
import { expect } from '@playwright/test';
import { runPaths } from '../../../src/main/store/paths.ts';
import { listRuns } from '../../../src/main/store/runs.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { test } from './support/app.ts';
import { button, field, section } from './support/locate.ts';
import { look } from './support/look.ts';

test('after a crash the run is offered for resuming, beside all else that needs the user', async ({
  page,
  bench,
  serve,
}) => {
  const project = bench({
    plan: filePlan({ A: {} }, { goal: 'Survive the night' }),
    script: everyWorker({ ...WRITES_ITS_FILE, signal: 'working', until: 'go' }),
  });
  const crashed = await project.create();
  await project.run({ goal: 'Wait for a look', yes: false });
  const server = await serve(project);
  await button(page, 'Resume: Survive the night').click();
  await project.signalled('working');
  await expect(page.getByRole('link', { name: '1 running' })).toBeVisible();

  await server.end('SIGKILL');
  await expect(page.getByRole('alert')).toContainText('Goalpost does not answer');
  await look(page, 'home-disconnected');
  project.signal('go');
  await serve(project);

  await expect(section(page, 'Needs you').getByRole('listitem')).toHaveText([
    /Look at the commands.*Wait for a look/,
    /Interrupted.*Survive the night/,
  ]);
  await look(page, 'home');
  await button(page, 'Resume: Survive the night').click();
  await expect(section(page, 'Runs').getByRole('link', { name: /Survive/ })).toContainText('Complete');
  expect(project.git('show', `goalpost/${crashed.state.id}:A.txt`)).toBe('1');
});

test('Ctrl+C pauses the runs that the server drives', async ({ page, bench, serve }) => {
  const project = bench({ plan: filePlan({ A: {} }), script: everyWorker({ signal: 'working', until: 'never' }) });
  await project.create();
  const server = await serve(project);
  await button(page, /^Resume/).click();
  await project.signalled('working');

  expect(await server.end()).toBe(0);
  expect(listRuns(project.store)).toMatchObject([{ state: 'paused' }]);
});

test('among 1,000 runs only those in sight are drawn, and one can be found and deleted', async ({
  page,
  bench,
  serve,
}) => {
  const plan = filePlan({ A: {} }, { goal: 'Price the <b>café</b> menu' });
  const project = bench({ plan, script: everyWorker(WRITES_ITS_FILE) });
  const { state } = await project.run();
  const [summary] = listRuns(project.store);
  const insert = project.store.db.prepare('INSERT INTO runs (id, created_at, summary) VALUES (?, ?, ?)');
  project.store.db.transaction(() => {
    for (let number = 1; number < 1000; number++) {
      const [run, at] = [`old-${number}`, state.createdAt - number * 3_600_000];
      const row = { ...summary, run, goal: `Older goal ${number}`, createdAt: at, updatedAt: at };
      insert.run(run, at, JSON.stringify(row));
    }
  })();
  await serve(project);

  const rows = section(page, 'Runs').getByRole('listitem');
  await expect(rows.first()).toContainText('Price the <b>café</b> menu');
  expect(await rows.count()).toBeLessThan(40);
  await look(page, 'home-history');
  await rows.first().hover();
  await page.mouse.wheel(0, 100_000);
  await expect(rows.last()).toContainText('Older goal 999');

  await field(page, 'Search runs').fill('nothing like it');
  await page.getByText('No run matches').waitFor();
  await look(page, 'home-no-match');
  await field(page, 'Search runs').fill('CAFE complete');
  await expect(rows).toHaveCount(1);
  await button(page, /^Delete: Price/).click();
  await look(page, 'home-delete');
  await button(page.getByRole('dialog'), 'Delete').click();

  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(rows).toHaveCount(0);
  expect(existsSync(runPaths(project.home, state.id).root)).toBe(false);
  expect(project.git('branch', '--list', 'goalpost/*')).toContain(state.id);
});

test('a run that does not exist says so', async ({ page, bench, serve }) => {
  const { url } = await serve(bench());
  await page.goto(`${url}#/run/gone`);
  await expect(page.getByRole('main')).toContainText('There is no run "gone"');
  await look(page, 'no-run');
});
