import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { spendRows } from '../../../src/shared/words/sessions.ts';
import { type Bench, createBench } from '../../support/bench.ts';
import { criterion, filePlan, task, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

const rolesIn = (bench: Bench) => bench.sessions().map(({ role }) => role);
const promptsOf = (bench: Bench, role: string) =>
  bench.sessions().flatMap((session) => (session.role === role ? session.prompt : []));
const MAJOR = { severity: 'major', file: 'T1.txt', line: 1, scenario: 'Zero is not handled.' };
const REJECT = { answer: { decision: 'reject', rationale: 'Write the word itself.' } };

test('a task that passes at once costs two sessions and one commit, and leaves the checkout alone', async () => {
  using bench = createBench({ plan: filePlan({ T1: {} }), script: everyWorker(WRITES_ITS_FILE) });

  const { report, state } = await bench.run();

  expect(report.verdict).toBe('COMPLETE');
  expect(report.sessions.filter((session) => session.task === 'T1').map(({ role }) => role)).toEqual([
    'worker',
    'reviewer',
  ]);
  expect(bench.git('log', '--format=%an %s %(trailers:key=Goalpost-Plan,valueonly)', `main..${report.branch}`)).toBe(
    `Test Build T1 ${state.sealed?.hash}`,
  );
  expect(bench.git('status', '--porcelain', '--branch')).toBe('## main');
  expect(readFileSync(join(bench.repo, '.goalpost', report.run, 'run.log'), 'utf8')).toMatch(
    /^\d{4}-\S+Z T1: Landed as/m,
  );
  expect(promptsOf(bench, 'worker')[0]).not.toContain(bench.repo);
});

test("a retry is shown the failure, the last attempt gets the judge's diagnosis and the critical model, and then the task is handed over", async () => {
  const plan = {
    goal: 'A word',
    criteria: [criterion('word', 'sed s/^/saw:/ T1.txt; grep -q word T1.txt')],
    tasks: [task('T1', ['word'])],
  };
  const config = {
    roles: { default: { agent: 'scripted' }, worker: { model: 'small' }, critical: { model: 'large' } },
  };
  using bench = createBench({ plan, config, script: { ...everyWorker(WRITES_ITS_FILE), judge: { T1: REJECT } } });

  const { report } = await bench.run();

  expect(rolesIn(bench)).toEqual(['worker', 'worker', 'judge', 'worker']);
  expect(spendRows(report.sessions).map(([role, agent, , sessions]) => `${role}: ${agent}: ${sessions}`)).toEqual([
    'Worker (T1): scripted · small: 2',
    'Judge: scripted: 1',
    'Worker (T1): scripted · large: 1',
  ]);
  expect(promptsOf(bench, 'worker')[1]).toContain('saw:1');
  expect(promptsOf(bench, 'worker')[2]).toContain('Write the word itself.');
  expect(report).toMatchObject({
    verdict: 'PARTIAL',
    head: report.baseline,
    tasks: [{ status: 'blocked', attempts: 3 }],
  });
});

test('the same failure twice with no change in the code stops early', async () => {
  using bench = createBench({ plan: filePlan({ T1: {} }), script: everyWorker({ write: { 'other.txt': 'x' } }) });
  expect((await bench.run()).report.tasks).toMatchObject([{ status: 'blocked', attempts: 2 }]);
});

test('a worker that crashes costs a strike, and the next goes on from its files and scratchpad', async () => {
  const crash = { sh: 'echo half > T1.txt; echo "tried the left way" >> "$GOALPOST_NOTES"', exit: 1 };
  using bench = createBench({
    plan: filePlan({ T1: {} }),
    script: everyWorker([crash, { sh: 'echo whole >> T1.txt' }]),
  });

  const { report } = await bench.run();

  expect(bench.git('show', `${report.head}:T1.txt`)).toBe('half\nwhole');
  expect(promptsOf(bench, 'worker')[1]).toContain('tried the left way');
});

test('a finding that stays open through three fixes blocks the task', async () => {
  using bench = createBench({
    plan: filePlan({ T1: {} }),
    script: { ...everyWorker(WRITES_ITS_FILE), reviewer: { T1: { answer: { findings: [MAJOR] } } } },
  });

  const { report } = await bench.run();

  expect(report.tasks).toMatchObject([{ status: 'blocked', attempts: 4 }]);
  expect(report.missing.map(({ text }) => text).join()).toContain(MAJOR.scenario);
});

test.each([
  ['dismisses', {}, { verdict: 'COMPLETE', tasks: [{ attempts: 2, findings: [{ status: 'dismissed' }] }] }],
  ['upholds', REJECT, { verdict: 'PARTIAL', tasks: [{ status: 'blocked', findings: [{ status: 'open' }] }] }],
])('the judge %s a disputed finding', async (_, ruling, expected) => {
  const dispute = {
    answer: { status: 'done', summary: '', disputes: [{ finding: 'F1', reason: 'Zero cannot occur.' }] },
  };
  const script = {
    ...everyWorker([WRITES_ITS_FILE, dispute]),
    reviewer: { T1: { answer: { findings: [MAJOR] } } },
    judge: { T1: ruling },
  };
  using bench = createBench({ plan: filePlan({ T1: {} }), script });

  expect((await bench.run()).report).toMatchObject(expected);
  expect(promptsOf(bench, 'judge')[0]).toContain('Zero cannot occur.');
});

test.each([
  ['dismisses', {}, { verdict: 'COMPLETE', tasks: [{ findings: [{ status: 'dismissed' }] }] }],
  ['upholds', REJECT, { verdict: 'PARTIAL', tasks: [{ status: 'blocked', findings: [{ status: 'open' }] }] }],
])('the judge %s a finding that a second reviewer of unchanged code leaves out', async (_, ruling, expected) => {
  const script = {
    ...everyWorker([WRITES_ITS_FILE, {}]),
    reviewer: { T1: [{ answer: { findings: [MAJOR] } }, {}] },
    judge: { T1: ruling },
  };
  using bench = createBench({ plan: filePlan({ T1: {} }), script });

  expect((await bench.run()).report).toMatchObject(expected);
});

test('a review with no verdict approves nothing, and a retry pays only for the review', async () => {
  using bench = createBench({
    plan: filePlan({ T1: {} }),
    script: { ...everyWorker(WRITES_ITS_FILE), reviewer: { T1: { raw: 'Looks fine!' } } },
  });
  const { log, report } = await bench.run();
  expect(report).toMatchObject({ verdict: 'PARTIAL', head: report.baseline });

  bench.setScript({});

  expect((await bench.drive(log, { type: 'retry-task', task: 'T1' })).report.verdict).toBe('COMPLETE');
  expect(rolesIn(bench)).toEqual(['worker', 'reviewer', 'reviewer', 'reviewer', 'reviewer', 'judge']);
});

test("what a reviewer writes reaches nothing, and a need's note and decisions reach its dependant", async () => {
  const answer = { status: 'done', summary: '', note: 'Amounts are in cents.', decisions: ['Round half up.'] };
  const script = {
    worker: { T1: { ...WRITES_ITS_FILE, answer }, T2: WRITES_ITS_FILE },
    reviewer: { '*': { write: { 'review.txt': 'x' } } },
  };
  using bench = createBench({ plan: filePlan({ T1: { critical: true }, T2: { needs: ['T1'] } }), script });

  const { report } = await bench.run();

  expect(bench.git('ls-tree', '--name-only', report.head)).toBe('README.md\nT1.txt\nT2.txt');
  expect(promptsOf(bench, 'worker')[1]).toMatch(/Round half up[\s\S]*Amounts are in cents/);
});

test("the audit's gaps become fix tasks, three at most", async () => {
  using bench = createBench({
    plan: filePlan({ T1: {} }),
    script: { ...everyWorker(WRITES_ITS_FILE), judge: { '*': REJECT } },
  });

  const { report } = await bench.run();

  expect(report.tasks.map(({ id }) => id)).toEqual(['T1', 'FIX1', 'FIX2', 'FIX3']);
  expect(report).toMatchObject({ verdict: 'PARTIAL', missing: [{ kind: 'gap', text: 'Write the word itself.' }] });
});

test('a criterion that no task proves is caught by the audit, and mended', async () => {
  const plan = filePlan({ T1: {} });
  using bench = createBench({
    plan: { ...plan, criteria: [...plan.criteria, criterion('more', 'test -f FIX1.txt')] },
    script: everyWorker(WRITES_ITS_FILE),
  });
  expect((await bench.run()).report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ id: 'T1' }, { id: 'FIX1' }] });
});

test('an audit judge that never answers leaves the run PARTIAL, until it is asked again', async () => {
  using bench = createBench({
    plan: filePlan({ T1: {} }),
    script: { ...everyWorker(WRITES_ITS_FILE), judge: { '*': { exit: 1 } } },
  });
  const { log, report } = await bench.run();
  expect(report).toMatchObject({ verdict: 'PARTIAL', missing: [{ kind: 'audit' }] });

  bench.setScript({});

  expect((await bench.drive(log, { type: 'continue' })).report.verdict).toBe('COMPLETE');
});
