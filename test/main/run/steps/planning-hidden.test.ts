import { expect, test } from 'vitest';
import { createBench } from '../../../support/bench.ts';
import { criterion, filePlan } from '../../../support/plans.ts';
import { everyWorker } from '../../../support/script.ts';

const GOAL = { source: { kind: 'goal' } } as const;
const ONE = filePlan({ T1: {} });
const planner = (plan: object) => ({ planner: { '*': { answer: { plan: { version: 1, ...plan } } } } });
const examiner = (...criteria: object[]) => ({ examiner: { '*': { answer: { criteria } } } });
const unseen = (options: object = {}, reader = 'cat') =>
  criterion('unseen', 'sh h.sh', {
    hidden: [{ path: 'h.sh', text: `${reader} T1.txt | grep -q sphinx && echo tok\n` }],
    ...options,
  });
const withUnseen = (check: ReturnType<typeof unseen>) =>
  filePlan({ T1: { proves: ['has-T1', 'unseen'] } }, { criteria: [...ONE.criteria, check] });

test("an examiner's hidden check needs no token to count", async () => {
  using bench = createBench({ script: { ...planner(ONE), ...examiner(unseen()) } });
  const { state } = await bench.run({ ...GOAL, planOnly: true });
  expect(state.planning.draft?.plan).toMatchObject(withUnseen(unseen()));
});

test("the planner's own hidden check is kept once, through a revision and past the examiner", async () => {
  const plan = withUnseen(unseen({ token: 'tok' }));
  const judge = { '*': { answer: { decision: 'reject', rationale: 'Too weak.' } } };
  using bench = createBench({ script: { ...planner(plan), judge } });
  const { state } = await bench.run({ ...GOAL, planOnly: true });
  expect(state.planning.draft?.plan).toMatchObject(plan);
});

test('an examiner may give its repair as the criterion itself', async () => {
  using bench = createBench({
    plan: withUnseen(unseen({ token: 'tok' }, 'no-such-program')),
    script: { ...examiner(unseen({ token: 'tok' })), ...everyWorker({ write: { 'T1.txt': 'sphinx' } }) },
  });
  const { report } = await bench.run();
  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 1 }] });
});

test('a worker is not told what a hidden metric measured', async () => {
  const hidden = [{ path: 'h.sh', text: 'echo $((7000 + $(cat cost)))' }];
  const check = { kind: 'metric' as const, run: 'sh h.sh', better: 'lower' as const, target: 7100, hidden };
  using bench = createBench({
    files: { cost: '777' },
    plan: filePlan({ T1: { proves: ['cheap'] } }, { criteria: [{ id: 'cheap', statement: 'It is cheap', check }] }),
    script: everyWorker([{ write: { cost: '555' } }, { write: { cost: '1' } }]),
  });
  const { report } = await bench.run();

  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 2 }] });
  expect(bench.sessions()[1]?.prompt).toContain('Experiment 1: kept');
  expect(bench.sessions()[1]?.prompt).not.toMatch(/\b7,?(555|777)\b/);
});
