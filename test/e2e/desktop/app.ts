import { globSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type ElectronApplication } from '@playwright/test';
import { packageRoot } from '../../../src/main/store/paths.ts';
import type { Bench } from '../../support/bench.ts';
import { pathWithoutAgents } from '../../support/path.ts';
import { test as base } from '../app/support/app.ts';

const PROGRAMS = ['linux*/goalpost-desktop', 'win*/Goalpost.exe', 'mac*/Goalpost.app/Contents/MacOS/Goalpost'];

export function findApp(): string {
  const cwd = join(packageRoot(), 'dist', 'smoke');
  const [program] = globSync(PROGRAMS, { cwd });
  if (!program) throw new Error('The app is not packaged. Run: npm run test:desktop');
  return join(cwd, program);
}

/** With TERM set, the app does not ask the login shell, which would put real agents back on the path. */
export const environmentOf = ({ home }: Bench): Record<string, string> => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name.toUpperCase() !== 'PATH')),
  PATH: pathWithoutAgents,
  GOALPOST_HOME: home,
  TERM: 'xterm',
});

type Launch = (bench: Bench, env?: Record<string, string>) => Promise<ElectronApplication>;

/** `launch` starts the packaged app on a bench's data folder. It names `bench` so that the apps end first. */
export const test = base.extend<{ launch: Launch }>({
  launch: async ({ bench: _ }, use, { outputDir }) => {
    const open = new Set<ElectronApplication>();
    await use(async (bench, env) => {
      const app = await _electron.launch({ executablePath: findApp(), env: { ...environmentOf(bench), ...env } });
      app.context().setDefaultTimeout(120_000);
      open.add(app.on('close', () => open.delete(app)));
      return app;
    });
    for (const app of open) {
      // After a failure a run may be under way, and quitting would wait for an answer.
      await app.evaluate(({ dialog, BrowserWindow }) => {
        dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false });
        BrowserWindow.getAllWindows()[0]?.show();
      });
      await app.windows()[0]?.screenshot({ path: join(outputDir, 'last.png') });
      await app.close();
    }
  },
});
