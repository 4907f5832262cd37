import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkAgain, checkOutHead, takeOver } from '../../../src/main/run/handover.ts';
import { createBench, writeFiles } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';

const answer = { status: 'blocked', summary: 'It needs a person.' };

test('a person’s work that fails its check does not land, and the next worker goes on from it', async () => {
  const goesOn = { sh: 'cp by-hand.txt T1.txt' };
  using bench = createBench({ plan: filePlan({ T1: {} }), script: { worker: { T1: [{ answer }, goesOn] } } });
  const { log } = await bench.run();
  await using checkout = await takeOver(log, 'T1');
  writeFiles(checkout.cwd, { 'by-hand.txt': 'Mine.\n' });

  await checkAgain(log, 'T1');
  const { state, report } = await bench.drive(log);

  const attempts = state.tasks.get('T1')?.attempts.map(({ reason, failures }) => [reason, failures?.[0]?.subject]);
  expect(attempts).toEqual([
    ['first', undefined],
    ['person', 'has-T1'],
    ['retry', undefined],
  ]);
  expect(bench.git('show', `${report.branch}:T1.txt`)).toBe('Mine.');
  await expect(checkAgain(log, 'T1')).rejects.toThrow('only a blocked task can be taken over');
  await expect(takeOver(log, 'T9')).rejects.toThrow('no task "T9"');
});

test('a conflict is laid out for the person, and lands once they have resolved it', async () => {
  using bench = createBench({
    plan: filePlan({ T1: {}, T2: {} }),
    script: {
      worker: {
        T1: { ...WRITES_ITS_FILE, write: { 'README.md': 'One.\n' }, until: 'both' },
        T2: { ...WRITES_ITS_FILE, write: { 'README.md': 'Two.\n' }, signal: 'both', answer },
      },
    },
  });
  const { log } = await bench.run();
  log.append({ type: 'rebase-conflicted', task: 'T2', onto: log.state.head });
  await using checkout = await takeOver(log, 'T2');
  const laidOut = readFileSync(join(checkout.cwd, 'README.md'), 'utf8');
  await expect(checkAgain(log, 'T2')).rejects.toThrow('Conflict markers are still in README.md');
  writeFiles(checkout.cwd, { 'README.md': 'One and two.\n' });

  await checkAgain(log, 'T2');
  const { report } = await bench.drive(log);

  expect(laidOut).toMatch(/<<<<<<<.*One\..*Two\..*>>>>>>>/s);
  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 1 }, { attempts: 2 }] });
  expect(bench.git('show', `${report.branch}:README.md`)).toBe('One and two.');
});

test('a retry goes on from what the person left, and a trial from what has landed', async () => {
  const goesOn = { sh: 'cp by-hand.txt T1.txt' };
  using bench = createBench({ plan: filePlan({ T1: {} }), script: { worker: { T1: [{ answer }, goesOn] } } });
  const { log } = await bench.run();
  await using checkout = await takeOver(log, 'T1');
  writeFiles(checkout.cwd, { 'by-hand.txt': 'Mine.\n' });

  const { report } = await bench.drive(log, { type: 'retry-task', task: 'T1' });
  await using trial = await checkOutHead(log, 'run');
  writeFiles(trial.cwd, { 'T1.txt': 'Tampered.\n' });
  await using again = await checkOutHead(log, 'run');

  expect(bench.git('show', `${report.branch}:T1.txt`)).toBe('Mine.');
  expect(readFileSync(join(again.cwd, 'T1.txt'), 'utf8')).toBe('Mine.\n');
});
