import type { Page } from '@playwright/test';
import type { Script } from '../../support/script.ts';
import { button, field, runState } from '../app/support/locate.ts';

export const script: Script = { worker: { '*': { write: { 'done.txt': 'Done.\n' } } } };

/** As the system does it: the page gets a file that lies on disk, which no script in it could make. */
async function drop(page: Page, path: string): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  }
}

async function approveAndApply(page: Page): Promise<void> {
  await button(page, 'Approve and start').click();
  await runState(page).getByText('Complete').waitFor();
  await button(page, 'Apply').click();
  await page.getByText('Applied to main').waitFor();
}

export async function goFromDropToAudit(page: Page, folder: string): Promise<void> {
  await page.getByRole('heading', { name: 'Drop in a project folder' }).waitFor();
  await drop(page, folder);
  await field(page, 'Goal').fill('Write done.txt');
  await field(page, 'Quick goal: done when this command passes').fill('test -f done.txt');
  await button(page, 'Set up the quick goal').click();
  await approveAndApply(page);
}

export async function goThroughDemo(page: Page): Promise<void> {
  await button(page, 'Try the demo').click();
  await approveAndApply(page);
}
