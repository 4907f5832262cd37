// Draws the PNG files in resources/icons from their SVG sources. Run it after changing one.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import which from 'which';

const PICTURES = [
  ['resources/icons/icon.svg', 'icon.png', 1024],
  ['src/renderer/ui/logo.svg', 'tray.png', 32],
  // By these names macOS knows to colour the mark itself, and which is for a dense screen.
  ['resources/icons/tray.svg', 'trayTemplate.png', 16],
  ['resources/icons/tray.svg', 'trayTemplate@2x.png', 32],
  ['resources/icons/badge.svg', 'badge.png', 32],
];

const browser = await chromium.launch({ executablePath: which.sync('chromium', { nothrow: true }) ?? undefined });
const page = await browser.newPage();
for (const [source, name, size] of PICTURES) {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${readFileSync(source, 'utf8')}`);
  await page.screenshot({ path: `resources/icons/${name}`, omitBackground: true, timeout: 0 });
}
await browser.close();
