import { expect, test } from 'vitest';
import { createBench } from '../../support/bench.ts';
import { filePlan } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

test('an attempt that edits a submodule fails and is told why, and one that only builds in it lands', async () => {
  using library = createBench({ files: { 'lib.c': 'old', 'lib.h': 'old' } });
  using bench = createBench({
    files: { '.gitignore': '*.o\n' },
    plan: filePlan({ T1: {} }),
    script: everyWorker([
      { write: { 'T1.txt': '', 'lib/lib.c': 'new', 'lib/more.c': '', 'absent/new.c': '' }, remove: ['lib/lib.h'] },
      { write: { 'lib/lib.o': '', 'lib/__pycache__/lib.pyc': '' } },
    ]),
  });
  for (const path of ['lib', 'absent'])
    bench.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.repo, path);
  bench.git('commit', '--message=Add');
  bench.git('submodule', 'deinit', 'absent');

  const { report } = await bench.run();

  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 2 }] });
  for (const text of ['lib/lib.c', 'lib/lib.h', 'lib/more.c', 'absent/new.c', 'submodule'])
    expect(bench.sessions()[1]?.prompt).toContain(text);
});

test.runIf(process.platform === 'linux')('a file that git cannot name fails its attempt, not the run', async () => {
  using bench = createBench({
    plan: filePlan({ T1: {} }),
    script: everyWorker([{ write: { 'T1.txt': '', 'a/.GIT/b': '' }, sh: 'touch "$(printf "caf\\351")"' }, {}]),
  });

  const { report } = await bench.run();

  expect(report.verdict).toBe('COMPLETE');
  expect(report.tasks[0]?.tried[0]?.failures).toEqual([expect.stringContaining('a/.GIT/b, caf')]);
});
