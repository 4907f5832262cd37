import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createBench } from '../../support/bench.ts';
import { createFolder } from '../../support/folder.ts';
import { filePlan, type PlanGiven, WRITES_ITS_FILE } from '../../support/plans.ts';

const BLOCKER = { answer: { findings: [{ severity: 'blocker', scenario: 'It is wrong.' }] } };
const GIVES_UP = { answer: { status: 'blocked', summary: 'It cannot be done.' } };

/**
 * Both start from the baseline, and T2 finishes while T1's slow gate runs. Gives the files that each run of the gate saw,
 * and those that each of T2's judges did.
 */
async function runTwo(check: string, t1: object[], reviewOfT1: object = {}, amend?: (plan: PlanGiven) => unknown) {
  using outside = createFolder();
  const runs = join(outside.path, 'runs');
  const run = `echo $(ls | grep txt) >> '${runs}'; sleep 2; ${check}`;
  const rulings = join(outside.path, 'rulings');
  writeFileSync(rulings, '');
  const plan = filePlan({ T1: {}, T2: {} }, { gates: [{ id: 'slow', run }] });
  amend?.(plan);
  using bench = createBench({
    plan,
    script: {
      judge: { T2: { sh: `echo $(ls | grep txt) >> '${rulings}'` } },
      worker: { T1: t1, T2: [{ ...WRITES_ITS_FILE, until: 'T1-finished' }, GIVES_UP] },
      reviewer: { T1: { ...reviewOfT1, until: 'T2-checked' }, T2: { until: 'T1-reviewed' } },
    },
  });
  const log = await bench.create({ parallel: 2 });
  const unfollow = log.follow(() => {
    const [first, second] = [...log.state.tasks.values()];
    if (first?.candidate) bench.signal('T1-finished');
    if (first?.phase === 'done' || first?.phase === 'blocked') bench.signal('T1-reviewed');
    if (second?.candidate?.proof) bench.signal('T2-checked');
  });
  const { report, state } = await bench.drive(log).finally(unfollow);
  const linesOf = (file: string) => readFileSync(file, 'utf8').split('\n').slice(0, -1);
  return { report, state, seen: linesOf(runs).slice(1), judged: linesOf(rulings) };
}

test.concurrent('slow gates run once for each task, on the files that will land', async () => {
  const { report, seen } = await runTwo('true', [WRITES_ITS_FILE]);

  expect(report.verdict).toBe('COMPLETE');
  const atAudit = 'T1.txt T2.txt';
  expect(seen.sort()).toEqual(['T1.txt', 'T1.txt T2.txt', atAudit]);
});

test.concurrent('a task is not blamed for a fault of the one that was predicted to land before it', async () => {
  const { state, seen } = await runTwo('test ! -f T1.txt', [WRITES_ITS_FILE, GIVES_UP]);

  expect(state.landed).toEqual(['T2']);
  expect(state.tasks.get('T2')?.attempts).toHaveLength(1);
  expect(seen.filter((files) => files === 'T1.txt T2.txt')).toHaveLength(1);
});

test.concurrent('a change that passes only on top of work which never lands does not land', async () => {
  const { state, seen } = await runTwo('test ! -f T2.txt || test -f T1.txt', [WRITES_ITS_FILE, GIVES_UP], BLOCKER);

  expect(seen).toContain('T1.txt T2.txt');
  expect(state.landed).toEqual([]);
  expect(state.tasks.get('T2')?.attempts[0]?.failures).toMatchObject([{ kind: 'gate', subject: 'slow' }]);
});

test.concurrent("a ruling on a change is made without the other tasks' work", async () => {
  const { seen, judged } = await runTwo('true', [WRITES_ITS_FILE], {}, ({ tasks }) =>
    Object.assign(tasks[1] ?? {}, { files: ['other.txt'] }),
  );

  expect(seen).not.toContain('T2.txt');
  expect(judged).toEqual(['T2.txt']);
});

test.concurrent('a judged criterion is not decided on top of work which never lands', async () => {
  const { state, judged } = await runTwo('true', [WRITES_ITS_FILE, GIVES_UP], BLOCKER, ({ criteria }) =>
    Object.assign(criteria[1] ?? {}, { check: { kind: 'judge' } }),
  );

  expect(judged).toEqual(['T2.txt']);
  expect(state.tasks.get('T2')?.attempts[0]?.proof?.claims.map(({ observation }) => observation?.commit)).toContain(
    state.tasks.get('T2')?.attempts[0]?.change?.commit,
  );
});

test.concurrent("a red gate does not count as passed for a task by another's unlanded work", async () => {
  const { state } = await runTwo('true', [WRITES_ITS_FILE, GIVES_UP], BLOCKER, ({ gates }) =>
    gates?.push({ id: 'red', run: 'test -f T1.txt' }),
  );

  expect(state.tasks.get('T2')?.attempts[0]?.proof?.claims).toContainEqual(
    expect.objectContaining({ id: 'red', status: 'unverified' }),
  );
});

test.concurrent('slow gates run once for each task beside a gate that stays red', async () => {
  const { seen } = await runTwo('true', [WRITES_ITS_FILE], {}, ({ gates }) => gates?.push({ id: 'red', run: 'false' }));

  expect(seen.slice(0, 2).sort()).toEqual(['T1.txt', 'T1.txt T2.txt']);
  expect(seen).not.toContain('T2.txt');
});

test.concurrent('a task whose review ends first lets the one that it was checked on land before it', async () => {
  using bench = createBench({
    plan: filePlan({ T1: {}, T2: {} }, { gates: [{ id: 'slow', run: 'sleep 2' }] }),
    script: {
      worker: { T1: WRITES_ITS_FILE, T2: { ...WRITES_ITS_FILE, until: 'T1-finished' } },
      // Long enough for T2 to be checked again, and to land, on its own.
      reviewer: { T1: { until: 'T2-reviewed', ms: 4000 }, T2: {} },
    },
  });
  const log = await bench.create({ parallel: 2 });
  const unfollow = log.follow(() => {
    if (log.state.tasks.get('T1')?.candidate) bench.signal('T1-finished');
    if (log.state.tasks.get('T2')?.reviewed) bench.signal('T2-reviewed');
  });

  const { state } = await bench.drive(log).finally(unfollow);

  expect(state.landed).toEqual(['T1', 'T2']);
});
