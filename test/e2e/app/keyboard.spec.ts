import { expect, type Locator } from '@playwright/test';
import { test } from './support/app.ts';
import { button, field, runState } from './support/locate.ts';
import { files, GOAL, script } from './support/slug-project.ts';

async function tabToAndPress(target: Locator): Promise<void> {
  const { keyboard } = target.page();
  await expect(target).toBeEnabled();
  const isFocused = () => target.evaluate((element) => element === document.activeElement);
  for (let presses = 0; presses < 60 && !(await isFocused()); presses++) await keyboard.press('Tab');
  await expect(target).toBeFocused();
  await keyboard.press('Enter');
}

test('the whole flow works by keyboard alone', async ({ page, bench, serve }) => {
  const project = bench({ files, script: script() });
  const { keyboard } = page;
  await serve(project);

  await tabToAndPress(button(page, 'Choose a folder…'));
  await expect(field(page, 'Path')).toBeFocused();
  await keyboard.press('Escape');
  await expect(button(page, 'Choose a folder…')).toBeFocused();
  await keyboard.press('Enter');
  await tabToAndPress(button(page, /^project/));
  await expect(field(page, 'Path')).toBeFocused();
  await keyboard.press('Enter');

  await expect(field(page, 'Goal')).toBeFocused();
  await keyboard.type(GOAL);
  await keyboard.press('Control+Enter');

  await expect(page.getByRole('radio', { name: /A hyphen/ })).toBeFocused();
  await keyboard.press('Enter');
  await expect(page.getByRole('radio', { name: /Drop them/ })).toBeFocused();
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(page.getByRole('radio', { name: /^No/ })).toBeFocused();
  await keyboard.press('Enter');

  await tabToAndPress(button(page, 'Allow these commands'));
  await tabToAndPress(button(page, 'Approve and start'));
  await expect(runState(page)).toHaveText('Complete');
  await tabToAndPress(button(page, 'Apply'));

  await page.getByText('Applied to main').waitFor();
  expect(project.git('ls-files', 'src')).toContain('src/slug.js');
  expect(project.sessions().findLast(({ role }) => role === 'planner')?.prompt).toMatch(/accents\?\W+Keep them/);
});

test('a pasted path replaces the folder that the picker starts in', async ({ page, bench, serve }) => {
  const project = bench({ files, script: script() });
  await serve(project);
  await button(page, 'Choose a folder…').click();
  await expect(field(page, 'Path')).toHaveValue(project.root);
  await page.keyboard.insertText(project.repo);
  await expect(field(page, 'Path')).toHaveValue(project.repo);
});
