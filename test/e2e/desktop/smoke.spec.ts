import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { execa } from 'execa';
import { packageRoot } from '../../../src/main/store/paths.ts';
import { type Bench, createBench } from '../../support/bench.ts';
import { pathWithoutAgents } from '../../support/path.ts';
import { field } from '../app/support/locate.ts';
import { goFromDropToAudit, goThroughDemo, script } from './journeys.ts';

const PROGRAMS = ['linux*/goalpost-desktop', 'win*/Goalpost.exe', 'mac*/Goalpost.app/Contents/MacOS/Goalpost'];

function findApp(): string {
  const cwd = join(packageRoot(), 'dist', 'smoke');
  const [program] = globSync(PROGRAMS, { cwd });
  if (!program) throw new Error('The app is not packaged. Run: npm run test:desktop');
  return join(cwd, program);
}

/** With TERM set, the app does not ask the login shell, which would put real agents back on the path. */
const environmentOf = ({ home }: Bench): Record<string, string> => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name.toUpperCase() !== 'PATH')),
  PATH: pathWithoutAgents,
  GOALPOST_HOME: home,
  TERM: 'xterm',
});

const test = base.extend<{ bench: Bench; app: ElectronApplication; page: Page }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for a fixture's dependencies
  bench: async ({}, use) => {
    const bench = createBench({ script, folder: 'my café' });
    await use(bench);
    bench[Symbol.dispose]();
  },
  app: async ({ bench }, use) => {
    const app = await _electron.launch({ executablePath: findApp(), env: environmentOf(bench) });
    await use(app);
    // After a failure a run may be under way, and quitting would wait for an answer.
    await app.evaluate(({ dialog }) => {
      dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false });
    });
    await app.close();
  },
  page: async ({ app }, use, { outputDir }) => {
    const page = await app.firstWindow();
    page.setDefaultTimeout(120_000);
    await use(page);
    await page.screenshot({ path: join(outputDir, 'last.png') });
  },
});

test('a dropped folder goes through a run to its audit, and the result is applied', async ({ page, bench }) => {
  await goFromDropToAudit(page, bench.repo);
  expect(readFileSync(join(bench.repo, 'done.txt'), 'utf8').trim()).toBe('Done.');
});

test('the demo runs its agent on the packaged app', async ({ page }) => {
  await goThroughDemo(page);
});

test('a second launch hands its folder to the first, whose page has no Node', async ({ page, app, bench }) => {
  await page.getByRole('heading', { name: 'Drop in a project folder' }).waitFor();
  // Playwright starts the first in the same way, since a build machine seldom allows Chromium's sandbox.
  await execa(findApp(), ['--no-sandbox', bench.repo], { env: environmentOf(bench), extendEnv: false });

  await expect(field(page, 'Goal')).toBeVisible();
  expect(app.windows()).toHaveLength(1);
  expect(await page.evaluate(() => ['require', 'process', 'goalpost'].filter((name) => name in window))).toEqual([
    'goalpost',
  ]);
});
