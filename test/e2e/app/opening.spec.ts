import { join } from 'node:path';
import { expect } from '@playwright/test';
import { collectDrafts } from '../../../src/main/api/drafts.ts';
import { writeFiles } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { test } from './support/app.ts';
import { button, choosePath, field, runState, section } from './support/locate.ts';
import { look } from './support/look.ts';

test('a folder without git gets a repository, and a quick goal runs in it', async ({ page, bench, serve }) => {
  const project = bench({ script: everyWorker({ write: { 'done.txt': 'Done.\n' } }) });
  const folder = join(project.root, 'café 100%');
  writeFiles(folder, { 'notes.txt': 'Notes.\n' });
  await serve(project, folder);

  await button(page, 'Start a git repository').waitFor();
  await look(page, 'no-git');
  await button(page, 'Start a git repository').click();
  await field(page, 'Goal').fill('Write done.txt');
  await expect.poll(() => collectDrafts(project.store)).toHaveLength(1);
  await page.reload();
  await expect(field(page, 'Goal')).toHaveValue('Write done.txt');
  await field(page, 'Quick goal: done when this command passes').fill('test -f done.txt');
  await look(page, 'quick-goal');
  await button(page, 'Set up the quick goal').click();
  await button(page, 'Approve and start').click();

  await expect(runState(page)).toHaveText('Complete');
  expect(
    project
      .sessions()
      .map(({ role }) => role)
      .sort(),
  ).toEqual(['examiner', 'reviewer', 'worker']);
});

test('a pasted bug report becomes a quick goal, whose approval tells of the hidden checks', async ({
  page,
  bench,
  serve,
}) => {
  const project = bench({ script: everyWorker({ write: { 'README.md': 'The project.\n' } }) });
  await serve(project, project.repo);

  await field(page, 'Goal').fill('The README is wrong\n\nExpected: "The project."\nActual: "A project."');
  await page.getByRole('checkbox', { name: /^Quick goal/ }).check();
  await look(page, 'bug-report');
  await button(page, 'Set up the quick goal').click();
  await page.getByText('an examiner writes hidden checks').waitFor();
  await button(page, 'Approve and start').click({ trial: true });
  await look(page, 'bug-report-approval');
  await button(page, 'Approve and start').click();

  await expect(runState(page)).toHaveText('Complete');
});

test('a Goalpost plan from outside the project asks for its folder, and runs', async ({ page, bench, serve }) => {
  const project = bench({ plan: filePlan({ A: {} }), script: everyWorker(WRITES_ITS_FILE) });
  await serve(project);

  await choosePath(page, 'Open a plan…', project.planFile);
  await page.getByText('Which project is this plan for?').waitFor();
  await look(page, 'plan-without-project');
  await choosePath(page, 'Choose a folder…', project.repo);
  await expect(section(page, 'A Goalpost plan')).toContainText('Build A');
  await look(page, 'plan-opened');
  await button(page, 'Review the plan').click();
  await button(page, 'Allow these commands').click();
  await button(page, 'Approve and start').click();

  await expect(runState(page)).toHaveText('Complete');
});

test("another tool's plan in the folder is offered, and imported with its ids", async ({ page, bench, serve }) => {
  const story = (id: string, passes: boolean) => ({
    id,
    title: `Story ${id}`,
    acceptanceCriteria: ['It works'],
    passes,
  });
  const prd = { description: 'Build the cart', userStories: [story('US-1', true), story('US-2', false)] };
  const project = bench({
    files: { 'prd.json': JSON.stringify(prd) },
    script: { planner: { '*': { answer: { plan: { version: 1, ...filePlan({ 'US-2': {} }) } } } } },
  });
  await serve(project, project.repo);

  await button(page, 'Use the plan: Build the cart').waitFor();
  await look(page, 'plans-found');
  await button(page, 'Use the plan: Build the cart').click();
  await expect(section(page, 'A Ralph plan')).toContainText('1 open task');
  await button(page, 'Import the plan').click();
  await button(page, 'Allow these commands').click();

  await expect(section(page, 'Tasks')).toContainText('US-2');
  await expect(page.getByText(/Left out as done.*US-1/)).toBeVisible();
});

test('a missing path and a faulty plan are refused with the cause', async ({ page, bench, serve }) => {
  const project = bench({ files: { 'plan.yaml': 'version: 1\ngoal: A goal\ncriteria: []\ntasks: []\n' } });
  await serve(project, join(project.root, 'missing'));
  await expect(page.getByRole('alert')).toContainText('There is no folder or file');

  await choosePath(page, 'New run', join(project.repo, 'plan.yaml'));
  await expect(page.getByRole('alert')).toContainText(/plan\.yaml:3: .*a plan needs a criterion/);
  await look(page, 'plan-refused');
});
