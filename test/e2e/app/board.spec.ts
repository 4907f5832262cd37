import { expect } from '@playwright/test';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { test } from './support/app.ts';
import { button, field, runState, section } from './support/locate.ts';
import { look } from './support/look.ts';
import { card, openRun, tab, typeLine } from './support/run-screens.ts';

const MARKUP = '<img src=x onerror=alert(1)>';

test('a task shows what its agent does, what it was told, and every earlier attempt', async ({
  page,
  bench,
  serve,
}) => {
  const write = WRITES_ITS_FILE.sh;
  const plan = filePlan(
    {
      T1: { title: 'Store each plot with its size and owner' },
      T2: { title: 'Let a visitor reserve a plot', needs: ['T1'], brief: 'A plot is reserved **once**.' },
      T3: { title: 'Send a reminder before the season starts', needs: ['T1'] },
      T4: { title: 'List the free plots on the front page', needs: ['T2'] },
    },
    { goal: 'Let visitors reserve a garden plot', decisions: ['A plot is reserved for one season.'] },
  );
  const finding = { severity: 'minor', file: 'T1.txt', line: 1, scenario: 'A size of zero is accepted.' };
  const project = bench({
    plan,
    script: {
      worker: {
        '*': WRITES_ITS_FILE,
        T2: [
          {
            write: { 'wrong.js': 'export const reserve = (plot) => null; // not yet\n' },
            answer: { status: 'done', summary: 'All checks pass.' },
          },
          {
            sh: `${write}; seq 3000; echo '${MARKUP}'; echo 'The check wants T2.txt' >> "$GOALPOST_NOTES"`,
            until: 'seen',
          },
        ],
      },
      reviewer: { T1: { answer: { findings: [finding] } }, T3: { until: 'seen' } },
    },
  });
  await serve(project);
  const log = await project.create();
  const driven = project.drive(log);
  await openRun(page, log.state.id, 'board');

  const building = card(page, 'Building', 'Let a visitor reserve a plot');
  await expect(building).toContainText(MARKUP);
  await expect(building).toContainText('Attempt 2');
  await expect(card(page, 'Waiting', 'List the free plots')).toContainText('Waits for T2.');
  await expect(building).toContainText('Sent back: Criterion has-T2');
  await card(page, 'Checks and review', 'Send a reminder').waitFor();
  await look(page, 'board');

  await test.step('the task', async () => {
    await building.press('Enter');
    await expect(page.getByRole('group', { name: 'Transcript' }).getByText(MARKUP)).toBeInViewport();
    await page.setViewportSize({ width: 1280, height: 600 });
    await expect(page.getByRole('group', { name: 'Transcript' }).getByText(MARKUP)).toBeInViewport();
    // The session under way counts, though the log has not booked it yet.
    await expect(page.getByRole('dialog')).toContainText(/\d (s|min) of work/);
    await look(page, 'task-transcript');
    await button(page, 'Show prompt').click();
    const { prompt = '' } = project.sessions().findLast(({ role, task }) => role === 'worker' && task === 'T2') ?? {};
    expect(await page.getByRole('group', { name: 'Prompt' }).textContent()).toBe(prompt.trimEnd());
    await look(page, 'task-prompt');
    await tab(page, 'Scratchpad').click();
    await page.getByText('The check wants T2.txt').waitFor();
    await look(page, 'task-scratchpad');
    await tab(page, 'Checks').click();
    await page.getByText('test -f T2.txt exited with 1.', { exact: true }).waitFor();
    await look(page, 'task-checks');
    await tab(page, 'Attempts').click();
    const failed = page.locator('summary', { hasText: 'Failed its checks' });
    await expect(failed).toContainText('The worker said: All checks pass.');
    await failed.click();
    await page.locator('summary', { hasText: 'Diff' }).click();
    await expect(page.locator('[data-line=added] [style*=keyword]').first()).toHaveText('export');
    await look(page, 'task-attempts');
    await page.getByRole('button', { name: 'Worker’s transcript and prompt' }).last().click();
    await button(page, 'Show prompt').click();
    const first = project.sessions().find(({ role, task }) => role === 'worker' && task === 'T2')?.prompt;
    expect(await page.getByRole('group', { name: 'Prompt' }).textContent()).toBe(first?.trimEnd());
    await page.keyboard.press('Escape');
    await expect(building).toBeFocused();

    await card(page, 'Done', 'Store each plot').click();
    await tab(page, 'Findings').click();
    await page.getByText(finding.scenario).waitFor();
    await look(page, 'task-findings');
    await page.keyboard.press('Escape');
  });

  await test.step('the other views', async () => {
    await tab(page, 'Graph').click();
    await expect(page.getByRole('list', { name: 'Task graph' }).getByRole('listitem')).toHaveCount(4);
    await look(page, 'board-graph');
    await tab(page, 'Timeline').click();
    await expect(page.getByRole('button', { name: /Critical path/ })).toHaveText([/^T1/, /^T2/, /^T4/]);
    await page.getByText('At this pace the last task lands').waitFor();
    await look(page, 'board-timeline');
    await tab(page, 'Spending').click();
    await expect(section(page, 'By role').getByRole('row', { name: 'Worker' })).toContainText('scripted');
    await expect(section(page, 'Against the limits')).toContainText('None reported of $');
    await look(page, 'board-spending');
    await tab(page, 'Notes').click();
    const worked = async () => {
      const [amount, unit] = (await page.getByText(/ of work · /).innerText()).split(' ');
      return Number(amount) * (unit === 'min' ? 60 : unit === 's' ? 1 : 0);
    };
    const before = await worked();
    await button(page, 'Overrule').click();
    await field(page, 'What should hold instead?').fill('A plot is reserved for a year.');
    await page.keyboard.press('Control+Enter');
    await page.getByText('Overruled').waitFor();
    await button(page, 'Edit this note').click();
    await expect(field(page, 'Note')).toHaveValue('A plot is reserved for a year.');
    await field(page, 'Note').fill('A plot is reserved for two seasons.');
    await button(page, 'Save').click();
    await expect(section(page, 'Your notes')).toContainText('two seasons');
    expect(await worked()).toBeGreaterThanOrEqual(before);
    await look(page, 'board-notes');
  });

  await test.step('pause and resume', async () => {
    await button(page, 'Pause').click();
    await button(page, 'Keep going').click();
    await button(page, 'Pause').click();
    await page.getByText('Pausing once the running agents finish').waitFor();
    project.signal('seen');
    await driven;
    await tab(page, 'Columns').click();
    // The cards give the same reason, each with a tooltip.
    await page.getByText('You paused the run.').and(page.locator(':not([title])')).waitFor();
    await look(page, 'board-paused');
    await button(page, 'Resume').click();
    await expect(section(page, 'Verdict')).toContainText('COMPLETE');
  });
  expect(project.sessions().find(({ task }) => task === 'T4')?.prompt).toContain('two seasons');
});

test('a person takes a blocked task over in a terminal, and their work is checked and reviewed', async ({
  page,
  bench,
  serve,
}) => {
  const blocked = { status: 'blocked', summary: 'The licence key has to come from you.', command: 'echo KEY > T1.txt' };
  const project = bench({
    plan: filePlan({ T1: { title: 'Activate the licence' }, T2: { needs: ['T1'] } }),
    script: { worker: { '*': WRITES_ITS_FILE, T1: { write: { 'half.txt': 'half done\n' }, answer: blocked } } },
  });
  const { state } = await project.run();
  await serve(project);
  await openRun(page, state.id, 'board');
  await card(page, 'Needs you', blocked.summary).waitFor();
  await look(page, 'board-needs-you');
  await card(page, 'Needs you', blocked.summary).click();
  await page.getByText(blocked.command).waitFor();
  await look(page, 'task-blocked');

  await button(page, 'Take over').click();
  await typeLine(page, 'cat half.txt; echo mine > T1.txt; seq 200000 | tail -n 100000; echo "end $((1 + 1))"');
  await expect(page.locator('.xterm-rows')).toContainText('end 2');
  await page.keyboard.press('Escape');
  await page.keyboard.press('F6');
  await expect(button(page, 'Finish later')).toBeFocused();
  await page.keyboard.press('Enter');

  await button(page, 'Take over').click();
  await typeLine(page, 'cat half.txt T1.txt');
  await expect(page.locator('.xterm-rows')).toContainText(/half done\s*mine/);
  await look(page, 'take-over');
  await button(page, 'Check again').click();

  await expect(page.locator('summary', { hasText: 'By you' })).toContainText('Landed');
  await page.keyboard.press('Escape');
  await expect(runState(page)).toHaveText('Complete');
  expect(project.git('show', `goalpost/${state.id}:T1.txt`)).toBe('mine');
  expect(project.sessions().flatMap(({ role, task }) => (task === 'T1' ? [role] : []))).toEqual(['worker', 'reviewer']);
});

test('a reached limit is raised in place, and a checkpoint is tried and passed', async ({ page, bench, serve }) => {
  const project = bench({
    plan: filePlan(
      { T1: { title: 'Lay the foundation', checkpoint: true }, T2: { needs: ['T1'] } },
      { limits: { sessions: 1 } },
    ),
    script: everyWorker(WRITES_ITS_FILE),
  });
  const { state } = await project.run();
  await serve(project);
  await openRun(page, state.id, 'board');

  await field(page, 'Agent sessions for the run').fill('1');
  await page.getByText('Enter more than 1').waitFor();
  await field(page, 'Agent sessions for the run').fill('20');
  await look(page, 'board-brake');
  await button(page, 'Raise and resume').click();

  await button(page, 'Look at it').click();
  await button(page, 'Try it').click();
  await typeLine(page, 'ls');
  await expect(page.locator('.xterm-rows')).toContainText('T1.txt');
  await button(page, 'Done').click();
  await look(page, 'task-checkpoint');
  await button(page, 'Pass checkpoint').click();
  await button(page, 'Close').click();
  await expect(runState(page)).toHaveText('Complete');
});

test('a person stops the run, and adds, skips and retries tasks', async ({ page, bench, serve }) => {
  const blocked = {
    answer: { status: 'blocked', summary: 'Which colour?' },
    ifPrompt: { 'Make it green': WRITES_ITS_FILE },
  };
  const project = bench({
    plan: filePlan({ T1: {}, T2: {} }),
    script: { worker: { '*': WRITES_ITS_FILE, T1: blocked, T2: { until: 'never' } } },
  });
  await serve(project);
  const log = await project.create();
  const driven = project.drive(log);
  await openRun(page, log.state.id, 'board');
  await card(page, 'Needs you', 'Build T1').waitFor();
  await button(page, 'Stop').click();
  await driven;

  await button(page, 'Add a task').click();
  await button(page, 'Add task').click();
  await expect(page.getByText('Fill this in')).toHaveCount(2);
  await field(page, 'Title').fill('Write the third file');
  await page.keyboard.press('Escape');
  await button(page, 'Add a task').click();
  await field(page, 'What to build').fill('Write T3.txt.');
  await look(page, 'add-task');
  await button(page, 'Add task').click();
  await card(page, 'Waiting', 'Write the third file').waitFor();
  await button(page, 'Resume').click();
  await card(page, 'Done', 'Write the third file').waitFor();

  await card(page, 'Needs you', 'Build T1').click();
  await button(page, 'Retry').click();
  await field(page, 'A note for the worker (optional)').fill('Make it green');
  await page.keyboard.press('Control+Enter');
  await page.locator('summary', { hasText: 'Landed' }).waitFor();
  await page.keyboard.press('Escape');

  await card(page, 'Building', 'Build T2').click();
  await button(page, 'Skip').click();
  await button(page, 'Skip task').click();
  await expect(page.getByRole('dialog')).toContainText('Skipped');
});
