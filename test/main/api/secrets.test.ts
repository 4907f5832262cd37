import { expect, test } from 'vitest';
import { openEngine } from '../../../src/main/api/engine.ts';
import { appRouter } from '../../../src/main/api/router.ts';
import { createBench, writeFiles } from '../../support/bench.ts';
import { filePlan } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

test('a carried secret is shown neither in a live scratchpad nor in a diff', async () => {
  using bench = createBench({
    files: { '.gitignore': '.env\n' },
    plan: filePlan({ T1: {} }, { carry: ['.env'] }),
    script: everyWorker([
      { sh: 'cat .env >> "$GOALPOST_NOTES"; cp .env T1.txt', signal: 'noted', until: 'seen' },
      { answer: { status: 'blocked', summary: 'No more.' } },
    ]),
  });
  writeFiles(bench.repo, { '.env': 'API_TOKEN=made-up-4f9a2c7e1b\n' });
  await using engine = openEngine(bench.home);
  const { inspect } = appRouter.createCaller(engine);
  const log = await bench.create();
  const run = log.state.id;
  const driven = bench.drive(log);

  await bench.signalled('noted');
  const notes = await inspect.scratchpad({ run, task: 'T1' });
  bench.signal('seen');
  const { base = '', commit = '' } = (await driven).state.tasks.get('T1')?.candidate ?? {};

  expect(notes).toBe('API_TOKEN=[secret]\n');
  expect((await inspect.diff({ run, base, commit, path: 'T1.txt' })).text).toContain('+API_TOKEN=[secret]\n');
});
