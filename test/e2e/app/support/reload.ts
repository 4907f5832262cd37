import { expect, type Page } from '@playwright/test';

/** Reloads once all that was typed is kept. Before that the page would ask, and Playwright would answer "leave". */
export async function reloadWhenSaved(page: Page): Promise<void> {
  const mayLeave = () => page.evaluate(() => window.dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await expect.poll(mayLeave).toBe(true);
  await page.reload();
}
