import type { Page } from '@playwright/test';
import { type RunView, runRoute } from '../../../../src/shared/routes.ts';

export async function openRun(page: Page, run: string, view: RunView): Promise<void> {
  await page.goto(new URL(`#${runRoute(run, view)}`, page.url()).href);
}

export const tab = (page: Page, name: string) => page.getByRole('tab', { name });

export const card = (page: Page, column: string, title: string) =>
  page.getByRole('region', { name: column, exact: true }).getByRole('button', { name: title });

/** Types a line into the open terminal, once its program has started. */
export async function typeLine(page: Page, line: string): Promise<void> {
  await page.locator('.xterm-helper-textarea:focus').waitFor({ state: 'attached' });
  await page.keyboard.type(`${line}\n`);
}
