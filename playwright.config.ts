import { defineConfig } from '@playwright/test';
import which from 'which';

export default defineConfig({
  testDir: 'test/e2e/app',
  globalSetup: './test/e2e/app/support/build.ts',
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  // Every test runs the real engine, often on a busy machine.
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 800 },
    // Spinners cost much where the browser draws in software.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    // Without one on PATH, Playwright uses its own download.
    launchOptions: { executablePath: which.sync('chromium', { nothrow: true }) ?? undefined },
  },
});
