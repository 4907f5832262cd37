import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { act } from '../../../src/main/run/act.ts';
import { createBench } from '../../support/bench.ts';
import { createFolder } from '../../support/folder.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import type { Move } from '../../support/script.ts';

/** A gate counts as slow by its preflight. */
const SLOW_AT_FIRST = 'test -f T1.txt || sleep 2';
const BLOCKER = { answer: { findings: [{ severity: 'blocker', scenario: 'It is wrong.' }] } };

/**
 * One task with a slow gate, whose third run is the first of the audit: `inThirdRun` is what it does then. The first
 * review cannot end before that run has begun.
 */
function createEarlyBench(inThirdRun: string, firstReview: Move = {}) {
  const outside = createFolder();
  const file = join(outside.path, 'runs');
  const run = `git rev-parse HEAD >> '${file}'; if [ $(wc -l < '${file}') = 3 ]; then ${inThirdRun}; else ${SLOW_AT_FIRST}; fi`;
  const awaitsThirdRun = `until [ $(wc -l < '${file}') -ge 3 ]; do sleep 0.1; done`;
  const bench = createBench({
    plan: filePlan({ T1: {} }, { gates: [{ id: 'slow', run }] }),
    script: {
      worker: { T1: [WRITES_ITS_FILE, { write: { 'T1.txt': 'mended' } }] },
      reviewer: { T1: [{ ...firstReview, sh: awaitsThirdRun }, {}] },
    },
  });
  return {
    ...bench,
    commitsSeen: () => readFileSync(file, 'utf8').trim().split('\n'),
    [Symbol.dispose]() {
      bench[Symbol.dispose]();
      outside[Symbol.dispose]();
    },
  };
}

test("the audit's gates run during the last review, and not again", async () => {
  using bench = createEarlyBench('true');

  const { report, state } = await bench.run();

  expect(report.verdict).toBe('COMPLETE');
  expect(bench.commitsSeen()).toEqual([state.baseline, state.head, state.head]);
});

test('a failure of such a run counts in the audit', async () => {
  using bench = createEarlyBench('exit 1');

  const { report } = await bench.run();

  expect(report.remarks).toContainEqual(expect.objectContaining({ kind: 'flaky' }));
});

test('they are ended if the review asks for a fix, and the fixed commit is audited', async () => {
  using bench = createEarlyBench('sleep 1000', BLOCKER);

  const { report, state } = await bench.run();

  expect(report.verdict).toBe('COMPLETE');
  const [, rejected, early, ...later] = bench.commitsSeen();
  expect(early).toBe(rejected);
  expect(later).toEqual([state.head, state.head]);
  expect(state.head).not.toBe(rejected);
});

test('a run can be stopped while its audit waits for them, and is audited when it resumes', async () => {
  using bench = createEarlyBench('sleep 1000');
  const log = await bench.create();
  const driving = bench.drive(log);
  await vi.waitUntil(() => log.state.landed.length > 0, { timeout: 120_000 });

  act(log, { type: 'stop' });
  expect((await driving).report.verdict).toBe('PARTIAL');

  const { report, state } = await bench.drive(log, { type: 'continue' });
  expect(report.verdict).toBe('COMPLETE');
  expect(bench.commitsSeen().slice(2)).toEqual([state.head, state.head]);
});

test('a pause lets them finish', async () => {
  using bench = createEarlyBench('sleep 4');
  const log = await bench.create();
  const driving = bench.drive(log);
  await vi.waitUntil(() => log.state.landed.length > 0, { timeout: 120_000 });

  act(log, { type: 'pause' });

  const { state } = await driving;
  expect(bench.commitsSeen()).toEqual([state.baseline, state.head, state.head]);
});

test.for([{ alone: true }, { repeat: 2 }])('a gate with %j waits for the review to end', async (option) => {
  using outside = createFolder();
  const [lock, clash] = [join(outside.path, 'lock'), join(outside.path, 'clash')];
  const check = {
    kind: 'command' as const,
    run: `test ! -e '${lock}' || touch '${clash}'; ${SLOW_AT_FIRST}`,
    ...option,
  };
  using bench = createBench({
    plan: filePlan({ T1: {} }, { gates: [{ id: 'slow', statement: 'It holds', check }] }),
    script: { worker: { T1: WRITES_ITS_FILE }, reviewer: { T1: { sh: `touch '${lock}'; sleep 3; rm '${lock}'` } } },
  });

  expect((await bench.run()).report.verdict).toBe('COMPLETE');
  expect(readdirSync(outside.path)).toEqual([]);
});
