import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runPaths } from '../../../src/main/store/paths.ts';
import { createBench } from '../../support/bench.ts';
import { createFolder } from '../../support/folder.ts';
import { criterion, filePlan, task, WRITES_ITS_FILE } from '../../support/plans.ts';

const linesOf = (file: string) => readFileSync(file, 'utf8').trim().split('\n');

test('a run installs twice, once during the last review, and keeps no checkout while it waits for a person', async () => {
  using outside = createFolder();
  const installs = join(outside.path, 'installs');
  const setup = `ls T* | xargs echo with >> '${installs}'; mkdir node_modules; echo good > node_modules/dep`;
  const gates = [{ id: 'rewrites', run: 'grep good node_modules/dep && echo evil > node_modules/dep' }];
  using bench = createBench({
    files: { '.gitignore': 'node_modules\n' },
    plan: filePlan({ T1: { checkpoint: true }, T2: { needs: ['T1'] }, T3: { needs: ['T1'] } }, { setup, gates }),
    script: {
      worker: { '*': WRITES_ITS_FILE },
      reviewer: { T1: {}, '*': { sh: `until grep -q T3 '${installs}'; do sleep 0.05; done` } },
    },
  });

  const { log, state } = await bench.run();
  expect(state.landed).toEqual(['T1']);
  expect(existsSync(runPaths(bench.home, state.id).checkouts)).toBe(false);
  const { report } = await bench.drive(log, { type: 'decide-checkpoint', task: 'T1', accept: true });

  expect(report.verdict).toBe('COMPLETE');
  expect(linesOf(installs)).toEqual(['with', 'with T1.txt T2.txt T3.txt']);
});

test('a change is checked against three of the tasks under it, first one that changed its file', async () => {
  using outside = createFolder();
  const runs = join(outside.path, 'runs');
  const ids = ['T1', 'T2', 'T3', 'T4'];
  const noted = (id: string) => criterion(id, `test ! -f last.txt || echo ${id} >> '${runs}'; test -f ${id}.txt`);
  const edits = (line: number) => `sed '${line}s/$/!/' both.txt > t; mv t both.txt`;
  using bench = createBench({
    files: { 'both.txt': '1\n2\n3\n4\n5\n' },
    plan: {
      goal: 'Files',
      criteria: [criterion('last', 'test -f last.txt'), ...ids.map(noted)],
      tasks: [task('last', ['last']), ...ids.map((id, index) => task(id, [id], { needs: ids.slice(0, index) }))],
    },
    script: {
      worker: {
        last: { sh: `touch last.txt; ${edits(5)}`, until: 'others-landed' },
        T1: { sh: `touch T1.txt; ${edits(1)}` },
        '*': WRITES_ITS_FILE,
      },
    },
  });
  const log = await bench.create({ parallel: 2 });
  const unfollow = log.follow(() => log.state.landed.length === ids.length && bench.signal('others-landed'));

  const { report } = await bench.drive(log).finally(unfollow);

  expect(report.verdict).toBe('COMPLETE');
  const atAudit = ids;
  expect(linesOf(runs).sort()).toEqual(['T1', 'T3', 'T4', ...atAudit].sort());
});
