import { expect, test, vi } from 'vitest';
import { openEngine } from '../../src/main/api/engine.ts';
import { appRouter } from '../../src/main/api/router.ts';
import { homePaths } from '../../src/main/store/paths.ts';
import { createBench, writeFiles } from '../support/bench.ts';

test('a settings file that cannot be read can still be handed to the system, to be mended', async () => {
  using bench = createBench();
  writeFiles(bench.home, { 'config.yaml': 'paralel: 2' });
  await using engine = openEngine(bench.home);
  const host = { pick: vi.fn(), openPath: vi.fn(), saveFile: vi.fn() };
  const { settings } = appRouter.createCaller({ ...engine, host });

  await expect(settings.read()).rejects.toThrow('paralel');
  await settings.openFile();

  expect(host.openPath).toHaveBeenCalledExactlyOnceWith(homePaths(bench.home).config);
});
