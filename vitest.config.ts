import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const suite = (name: string, include: string[], exclude: string[] = []) => ({
  test: {
    name,
    include,
    exclude: ['**/node_modules/**', ...exclude],
    setupFiles: ['test/support/system.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

export default defineConfig({
  test: {
    // Tests spend part of their time waiting, so one worker for each core would leave cores idle.
    maxWorkers: availableParallelism() + 1,
    projects: [
      // Needs only Node and git.
      suite('quick', ['test/**/*.test.ts'], ['test/e2e/**', '**/*.slow.test.ts']),
      // Takes minutes, or needs other languages, a browser, PostgreSQL or the sandbox.
      suite('slow', ['test/**/*.slow.test.ts']),
      suite('agents', ['test/e2e/agents/**/*.test.ts']),
    ],
  },
});
