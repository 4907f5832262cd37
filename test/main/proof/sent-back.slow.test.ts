import { expect, test } from 'vitest';
import { verifyReport } from '../../../src/main/proof/verify.ts';
import { createBench } from '../../support/bench.ts';
import { criterion, task } from '../../support/plans.ts';
import type { Move } from '../../support/script.ts';
import { DONE, ONE, suite, TWO } from './cases/tap.ts';

const twoAs = (value: string) => ({ 'two.txt': `${value}\n`, ...suite({ one: ONE, two: TWO.replace('2', value) }) });

/** A worker changes a test that the plan did not foresee, a person sends that back, and another worker answers. */
async function sendBack(answer: Move) {
  using bench = createBench({
    files: { 'one.txt': '1\n', ...twoAs('2') },
    plan: {
      goal: 'Count on',
      gates: [{ id: 'tests', run: 'sh tests/run.sh' }],
      criteria: [criterion('done', 'test -f done.txt')],
      tasks: [task('T1', ['done'])],
    },
    script: { worker: { T1: { write: { ...DONE, ...twoAs('3') } }, '*': answer } },
  });
  const first = await bench.run();
  const { report } = await bench.drive(first.log, {
    type: 'decide-hold',
    hold: first.report.holds[0]?.id ?? '',
    accept: false,
  });
  const verified = await verifyReport(report, bench.repo, { signal: new AbortController().signal, onLine() {} });
  return { verdict: report.verdict, decisions: report.holds.map(({ decision }) => decision).sort(), verified };
}

test('a test change that was sent back and undone ends COMPLETE', async () => {
  expect(await sendBack({ write: twoAs('2') })).toEqual({
    verdict: 'COMPLETE',
    decisions: ['sent-back'],
    verified: { verdict: 'COMPLETE', problems: [] },
  });
});

test('one that was left as it is excuses nothing', async () => {
  expect(await sendBack({ write: { 'note.txt': 'Undone.\n' } })).toMatchObject({
    verdict: 'PARTIAL',
    decisions: ['sent-back'],
  });
});

test('one that was changed to something else waits for the person again', async () => {
  expect(await sendBack({ write: twoAs('4') })).toMatchObject({
    verdict: 'PARTIAL',
    decisions: ['sent-back', 'waiting'],
  });
});
