import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { sessionFiles } from '../../../src/main/agents/session-files.ts';
import { takeOwnership } from '../../../src/main/store/owner-lock.ts';
import { homePaths, runPaths } from '../../../src/main/store/paths.ts';
import { readEvents } from '../../../src/main/store/run-log.ts';
import type { TranscriptEntry } from '../../../src/shared/session.ts';
import { criterion, filePlan, task, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { test } from './support/app.ts';
import { button, openRow, runState, section } from './support/locate.ts';
import { look } from './support/look.ts';
import { card, openRun, tab } from './support/run-screens.ts';

const LONG =
  'Move the rules of a reservation into a module of their own, so that every caller refuses the same. '.repeat(3);

test('a plan of 200 tasks mounts only what is in sight, and its graph zooms, fits and follows the keyboard', async ({
  page,
  bench,
  serve,
}) => {
  const tasks = Array.from({ length: 200 }, (_, index) =>
    task(`T${index + 1}`, index === 199 ? ['last'] : [], {
      needs: index < 5 ? [] : [`T${index - 4}`],
      ...(index === 0 && { title: LONG }),
    }),
  );
  const project = bench({
    plan: { goal: LONG, criteria: [criterion('last', 'test -f T200.txt')], tasks },
    script: everyWorker({ until: 'never' }),
  });
  await serve(project);
  const log = await project.create({ parallel: 1 });
  const driven = project.drive(log);
  await openRun(page, log.state.id, 'board');

  await card(page, 'Building', 'Attempt 1').waitFor();
  expect(await section(page, 'Waiting').getByRole('listitem').count()).toBeLessThan(30);
  await look(page, 'board-large');
  await tab(page, 'Timeline').click();
  await look(page, 'board-large-timeline');
  await button(page, 'Stop').click();
  await driven;

  await tab(page, 'Graph').click();
  const node = (id: string) =>
    page.getByRole('list', { name: 'Task graph' }).getByRole('button', { name: new RegExp(`^${id} `) });
  const boxOf = async (id: string) => (await node(id).boundingBox()) ?? { x: 0, y: 0, width: 0, height: 0 };
  await expect(node('T1')).toBeInViewport();
  await expect(node('T200')).not.toBeInViewport();

  await button(page, 'Fit').press('Enter');
  for (const id of ['T1', 'T200']) await expect(node(id)).toBeInViewport({ ratio: 0.99 });
  await look(page, 'board-large-graph');

  await test.step('a fitted graph follows the window', async () => {
    const size = page.viewportSize() ?? { width: 0, height: 0 };
    await page.setViewportSize({ ...size, width: 900 });
    for (const id of ['T1', 'T200']) await expect(node(id)).toBeInViewport({ ratio: 0.99 });
    const narrow = await boxOf('T1');
    await page.setViewportSize(size);
    await expect.poll(async () => (await boxOf('T1')).width).toBeGreaterThan(narrow.width);
  });

  await test.step('the wheel zooms about the pointer, and a drag moves the graph', async () => {
    await page.getByTitle('Actual size').click();
    await node('T101').hover();
    const before = await boxOf('T101');
    await page.keyboard.down('Control');
    await page.mouse.wheel(0, -100);
    await page.keyboard.up('Control');
    await button(page, '125%').waitFor();
    const zoomed = await boxOf('T101');
    expect(Math.abs(zoomed.x + zoomed.width / 2 - (before.x + before.width / 2))).toBeLessThan(3);

    await page.mouse.move(zoomed.x - 10, zoomed.y + 10);
    await page.mouse.down();
    await page.mouse.move(zoomed.x + 90, zoomed.y + 10);
    await page.mouse.up();
    await expect.poll(async () => Math.round((await boxOf('T101')).x - zoomed.x)).toBe(100);
  });

  await node('T199').press('Tab');
  await expect(node('T200')).toBeInViewport();
  await page.keyboard.press('Enter');
  await page.getByText('Do what T200 needs.').waitFor();
  await expect(page.getByRole('dialog')).toContainText('Any file');
  await look(page, 'task-brief');
  for (const [view, text] of Object.entries({
    Transcript: 'No agent has started yet',
    Scratchpad: 'The scratchpad is empty',
    Checks: 'Nothing has been checked yet',
    Findings: 'Not reviewed yet',
    Diff: 'No change yet',
    Attempts: 'No attempt yet',
  })) {
    await tab(page, view).click();
    await page.getByText(text).waitFor();
  }
  await look(page, 'task-empty');
});

test('a run shows an agent’s words, its usage limit, and that it was interrupted', async ({ page, bench, serve }) => {
  const project = bench({ plan: filePlan({ T1: {} }), script: everyWorker({ signal: 'started', until: 'never' }) });
  const log = await project.create();
  const driven = project.drive(log);
  await project.signalled('started');
  log.append({ type: 'halt-requested', how: 'stop' });
  await driven;
  const { id } = log.state;

  // No scripted agent has a model, a cost or a limit, so its session is recorded again as if claude had held it.
  const owner = takeOwnership(project.home, id);
  for (const event of readEvents(project.store, id)) {
    if (event.type === 'run-started') {
      const { roles } = event.cast;
      log.append({
        ...event,
        cast: { ...event.cast, roles: { ...roles, worker: { ...roles.worker, agent: 'claude' } } },
      });
    }
    if (event.type !== 'session-started') continue;
    log.append({
      ...event,
      session: 2,
      casting: { ...event.casting, agent: 'claude', kind: 'claude', model: 'large' },
    });
  }
  const entries: TranscriptEntry[] = [
    { kind: 'text', text: 'First I read **the table**.' },
    { kind: 'result', text: Array.from({ length: 80 }, (_, index) => `row ${index + 1}`).join('\n') },
    { kind: 'action', text: 'Edit src/plots.js' },
  ];
  const dir = runPaths(project.home, id).session(2);
  mkdirSync(dir);
  writeFileSync(sessionFiles(dir).transcript, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
  await serve(project);
  await openRun(page, id, 'board');
  const building = card(page, 'Building', 'Build T1');
  await expect(building).toContainText(/Edit src\/plots.js.*claude · large.*Attempt 1 · \d+ (s|min)/);

  await tab(page, 'Agents').click();
  const transcript = page.getByRole('group', { name: 'Transcript' });
  await expect(transcript.locator('strong')).toHaveText('the table');
  await look(page, 'board-agents');
  await button(page, 'Show 74 more lines').click();
  await expect(transcript).toContainText('row 80');
  await expect(transcript.locator('strong')).toBeInViewport();

  const usage = { inputTokens: 9000, outputTokens: 100, usd: 0.42 };
  const outcome = { end: 'usage-limit', problem: 'The limit resets soon.', usage } as const;
  log.append({ type: 'session-ended', session: 2, outcome, retryAt: Date.now() + 3_600_000 });
  await tab(page, 'Columns').click();
  await page.getByText('Waiting for claude').waitFor();
  await expect(building).toContainText(/Usage limit: waits for claude.*\$0\.42/);
  await look(page, 'board-usage-limit');
  await page.getByRole('link', { name: 'Audit' }).click();
  await expect(section(page, 'What is missing').getByRole('listitem')).toHaveText([/Build T1/]);
  await expect(button(page, 'Apply')).toBeDisabled();
  await look(page, 'audit-running');

  owner?.[Symbol.dispose]();
  await page.getByRole('link', { name: 'Open the board' }).click();
  await page.getByText('The run was interrupted').waitFor();
  await look(page, 'board-interrupted');
  project.setScript(everyWorker(WRITES_ITS_FILE));
  await button(page, 'Resume').click();
  await expect(section(page, 'Verdict')).toContainText('COMPLETE');
});

test('the timeline leaves out a night at a checkpoint, and a diff names a changed line ending', async ({
  page,
  bench,
  serve,
}) => {
  const project = bench({
    files: { 'notes.txt': 'same\nwindows\r\nlast' },
    plan: filePlan({ T1: { checkpoint: true }, T2: { needs: ['T1'] } }),
    script: { worker: { '*': WRITES_ITS_FILE, T1: { write: { 'T1.txt': '', 'notes.txt': 'same\nwindows\nlast\n' } } } },
  });
  const { state } = await project.run();
  const nineHours = 9 * 3_600_000;
  project.store.db.prepare(`UPDATE events SET event = json_set(event, '$.at', (event ->> 'at') - ${nineHours})`).run();
  await serve(project);
  await openRun(page, state.id, 'board');

  await button(page, 'Look at it').click();
  await expect(page.locator('[data-line=removed] code')).toHaveText(['windowsCRLF', 'lastNo line ending']);
  await expect(page.locator('[data-line=added] code')).toHaveText(['windowsLF', 'lastLF']);
  await look(page, 'task-line-endings');
  await button(page, 'Pass checkpoint').click();
  await button(page, 'Close').click();
  await expect(runState(page)).toHaveText('Complete');

  await openRun(page, state.id, 'board');
  await tab(page, 'Timeline').click();
  await page.getByText(/^\s*9 h.* idle, left out/).waitFor();
  await expect(page.getByText(/^\d+ h$/)).toHaveCount(0);
  await look(page, 'board-timeline-idle');
});

test('a long diff comes in pages with its unchanged lines folded, and one that is gone says so', async ({
  page,
  bench,
  serve,
}) => {
  const numbered = (word: string, length: number) =>
    Array.from({ length }, (_, index) => `${word} ${index + 1}\n`).join('');
  const project = bench({
    files: { 'list.txt': numbered('old', 50) },
    plan: filePlan({ T1: {}, T2: {} }),
    script: {
      worker: {
        '*': WRITES_ITS_FILE,
        T1: { write: { 'T1.txt': '', 'list.txt': numbered('old', 50) + numbered('new', 1000) } },
      },
    },
  });
  const { state } = await project.run();
  await serve(project);
  await openRun(page, state.id, 'audit');

  await button(section(page, 'Verdict'), /^Changed 3 files \+1,001/).press('Enter');
  await page.keyboard.press('Tab');
  await expect(section(page, 'Changes').locator('summary').first()).toBeFocused();
  const change = await openRow(page, 'Changes', 'Build T1');
  await expect(change.locator('[data-line]')).toHaveCount(400);
  await look(page, 'audit-long-diff');
  await button(change, '47 unchanged lines').click();
  await button(change, /^Show more/).click();
  await expect(change.locator('[data-line]')).toHaveCount(1050);
  await openRow(page, 'Changes', 'Build T1');

  for (const folder of [project.repo, homePaths(project.home).projects]) rmSync(folder, { recursive: true });
  await button(await openRow(page, 'Changes', 'Build T2'), 'Try again').waitFor();
  await look(page, 'audit-error');
});
