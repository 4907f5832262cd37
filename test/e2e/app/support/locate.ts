import type { Locator, Page } from '@playwright/test';

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });

export const section = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const runState = (page: Page) => page.getByRole('status', { name: 'State of the run' });

/** Opens the row of a section that has this text, and gives the row. */
export async function openRow(page: Page, title: string, text: string): Promise<Locator> {
  const summary = page.locator('summary', { hasText: text });
  const row = section(page, title).getByRole('listitem').filter({ has: summary });
  await row.locator('summary').first().click();
  return row;
}

export async function choosePath(page: Page, opener: string, path: string): Promise<void> {
  await button(page, opener).click();
  await field(page, 'Path').fill(path);
  await button(page.getByRole('dialog'), 'Open').click();
}
