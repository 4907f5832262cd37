import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

const SIZES = [
  { width: 1024, height: 720 },
  { width: 1600, height: 1000 },
];

/** Checks the screen as it stands with axe, in light and dark, and saves pictures of it where GOALPOST_SHOTS says. */
export async function look(page: Page, name: string): Promise<void> {
  const folder = process.env.GOALPOST_SHOTS;
  const size = page.viewportSize();
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme });
    // The other mode opens a page for each frame, and there are no frames.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
    if (!folder) continue;
    for (const shot of SIZES) {
      await page.setViewportSize(shot);
      await page.screenshot({ path: join(folder, `${name}-${colorScheme}-${shot.width}.png`) });
    }
  }
  if (folder && size) await page.setViewportSize(size);
}
