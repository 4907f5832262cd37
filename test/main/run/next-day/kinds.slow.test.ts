import { expect, test } from 'vitest';
import { createFollowUp } from '../../../../src/main/run/lineage/follow-up.ts';
import { createUpdate } from '../../../../src/main/run/lineage/update.ts';
import { openRunLog } from '../../../../src/main/store/run-log.ts';
import { listRuns } from '../../../../src/main/store/runs.ts';
import { createBench } from '../../../support/bench.ts';
import { task } from '../../../support/plans.ts';
import { everyWorker } from '../../../support/script.ts';
import { commitOn, createLibrary, DOUBLE, HALF, HALVES, library, testOf } from './project.ts';

test('a follow-up must keep the value that a metric reached, and a person tries a manual criterion again', async () => {
  const metric = { kind: 'metric' as const, run: 'sh size.sh', better: 'lower' as const, improve_by: 20 };
  using bench = createBench({
    files: { 'size.sh': 'cat src/*.js | wc -l\n', 'src/main.js': ';\n'.repeat(10) },
    plan: {
      goal: 'Shrink it',
      criteria: [
        { id: 'small', statement: 'It is smaller', check: metric },
        { id: 'neat', statement: 'It looks neat', check: { kind: 'manual' } },
      ],
      tasks: [task('T1', ['small'])],
    },
    script: everyWorker({ write: { 'src/main.js': ';\n'.repeat(7) } }),
  });
  const confirm = { type: 'decide-criterion', criterion: 'neat', accept: true } as const;
  const first = await bench.drive((await bench.run()).log, confirm);
  expect(first.report.verdict).toBe('COMPLETE');

  bench.setScript(everyWorker([{ write: { 'src/more.js': ';\n;\n' } }, { write: { 'src/more.js': ';\n' } }]));
  const request = { text: 'Add more', until: 'test -f src/more.js', yes: true };
  const waiting = await bench.drive(await createFollowUp(first.log, request));

  expect(waiting.report.tasks[0]?.sentBack?.join()).toContain('small');
  expect(waiting.report).toMatchObject({
    ...{ verdict: 'PARTIAL', state: 'needs-you' },
    criteria: [{ id: 'small', status: 'proven' }, { id: 'neat', status: 'unverified' }, { id: 'until' }],
  });
  expect((await bench.drive(waiting.log, confirm)).report.verdict).toBe('COMPLETE');
});

test("a goal is no longer proven by its tests once the user's commits have taken them away", async () => {
  const manifest = { 'package.json': '{"scripts":{"test":"node --test test/*.test.js"}}' };
  using bench = createLibrary({ files: { ...library.files, ...manifest } });
  await bench.cli('run', bench.repo, '--goal', 'Add doubling', '--quick', '--yes');
  const first = openRunLog(bench.store, listRuns(bench.store)[0]?.run ?? '');
  const { branch } = first.state;
  const file = 'test/double.test.js';

  commitOn(bench, branch, {
    [file]: DOUBLE[file] + testOf('zero', "require('../double.js').double(0)", '0').replace(/.*\n/, ''),
  });
  const updated = await bench.drive((await createUpdate(first)) ?? first);
  expect(updated.report).toMatchObject({ verdict: 'COMPLETE', criteria: [{ id: 'goal', status: 'proven' }] });

  commitOn(bench, branch, { 'double.js': '', [file]: '' });
  bench.setScript(everyWorker({ write: HALF }));
  const { report } = await bench.drive(await createFollowUp(first, { text: 'Add halving', until: HALVES, yes: true }));
  expect(report.criteria).toMatchObject([{ id: 'goal', status: 'judged' }, { id: 'until' }]);
  expect(bench.sessions().some(({ role, prompt }) => role === 'judge' && prompt.includes('(goal: Add doubling)'))).toBe(
    true,
  );
});

test('a follow-up that breaks what a browser check proved is sent back', async () => {
  const server =
    "require('http').createServer((_, page) => page.end(require('./page.js'))).listen(process.env.PORT);\n";
  const check = { kind: 'browser' as const, serve: 'node server.js', steps: [{ goto: '/' }, { see: 'Welcome' }] };
  const page = (text: string) => ({ 'page.js': `module.exports = '<!doctype html><p>${text}</p>';\n` });
  using bench = createBench({
    files: { 'server.js': server, ...page('Soon') },
    plan: {
      goal: 'Greet',
      criteria: [{ id: 'greets', statement: 'It greets', check }],
      tasks: [task('T1', ['greets'])],
    },
    script: everyWorker({ write: page('Welcome') }),
  });
  const first = await bench.run();

  bench.setScript(everyWorker([{ write: { ...HALF, ...page('Gone') } }, { write: page('Welcome') }]));
  const { report } = await bench.drive(
    await createFollowUp(first.log, { text: 'Add halving', until: HALVES, yes: true }),
  );

  expect(report.tasks[0]?.sentBack?.join()).toContain('greets');
  expect(report).toMatchObject({
    verdict: 'COMPLETE',
    criteria: [{ id: 'greets', status: 'proven' }, { id: 'until' }],
  });
});
