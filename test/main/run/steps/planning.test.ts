import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { act } from '../../../../src/main/run/act.ts';
import { planningStage } from '../../../../src/shared/planning/stage.ts';
import type { RunState } from '../../../../src/shared/state/types.ts';
import { type Bench, createBench, writeFiles } from '../../../support/bench.ts';
import { criterion, filePlan, WRITES_ITS_FILE } from '../../../support/plans.ts';
import { everyWorker, type Move } from '../../../support/script.ts';

const plans = (plan: object, rest: object = {}): Move => ({ answer: { plan: { version: 1, ...plan }, ...rest } });
const ONE = filePlan({ T1: {} });
const TWO = filePlan({ T1: {}, T2: { needs: ['T1'] } });
const GOAL = { source: { kind: 'goal' }, goal: 'Write  the *files*', planOnly: true } as const;

const rolesOf = (bench: Bench) => bench.sessions().map(({ role }) => role);
const promptsOf = (bench: Bench, ...roles: string[]) =>
  bench.sessions().flatMap(({ role, prompt }) => (roles.includes(role) ? prompt : []));

function draftOf({ planning: { draft } }: RunState) {
  if (!draft) throw new Error('There is no draft.');
  return draft;
}

test('an interview can be answered, revisited and approved, and keeps the request and the defaults', async () => {
  const questions = [
    { question: 'Which colour?', options: ['Red', 'Blue'], recommended: 'Red' },
    { question: 'Which size?', recommended: 'Small' },
  ];
  const ifPrompt = { 'Answer: Mauve': plans(TWO), 'Answer: Blue': plans(ONE, { brief: '## Scope\nOne file.' }) };
  using bench = createBench({ script: { planner: { '*': { answer: { questions }, ifPrompt } } } });
  const { log } = await bench.run({ ...GOAL, yes: false });
  expect(planningStage(log.state)).toEqual({ stage: 'questions' });

  await bench.drive(
    log,
    { type: 'answer', index: 0, answer: 'Blue' },
    { type: 'submit-answers' },
    { type: 'allow-commands', commands: ['test -f T1.txt', 'test -f T2.txt'] },
  );
  const first = draftOf(log.state);
  const seen = first.hash;
  expect(rolesOf(bench)).toEqual(['scout', 'planner', 'planner', 'judge', 'examiner']);
  expect(first.plan.decisions).toEqual(['Which size? Small']);
  expect(first.plan.brief).toBe(
    '## Request\n\nWrite  the *files*\n\n## Scope\nOne file.\n\n## Answers\n\n- Which colour? Blue\n- Which size? Small (default)\n',
  );

  await bench.drive(log, { type: 'answer', index: 0, answer: 'Mauve' });
  const { plan, previous, hash } = draftOf(log.state);
  expect([previous?.tasks.length, plan.tasks.length]).toEqual([1, 2]);
  expect(() => act(log, { type: 'approve-plan', hash: seen })).toThrow(/changed since you saw it/);
  act(log, { type: 'approve-plan', hash });
  expect(log.state.sealed?.plan).toEqual(plan);
});

test('a request that the planner fails at is warned of with its cause, until a later one succeeds', async () => {
  const ifPrompt = { 'Try again': plans(TWO), 'Add a task': { raw: 'not JSON' } };
  using bench = createBench({ script: { planner: { '*': { ...plans(ONE), ifPrompt } } } });
  const { log } = await bench.run(GOAL);
  const warnings = () =>
    [log.state.planning.warnings, draftOf(log.state).preflight?.warnings].map((all) => all?.join());

  await bench.drive(log, { type: 'request-change', text: 'Add a task' });
  expect(warnings()).toEqual(Array(2).fill(expect.stringMatching(/no usable revision for this: Add a task\n.*JSON/)));
  await bench.drive(log, { type: 'request-change', text: 'Try again' });

  expect(warnings().join()).not.toContain('no usable revision');
});

test('an attachment that the user removed or rewrote in the plan stays so through a revision', async () => {
  using bench = createBench({ script: { planner: { '*': plans(ONE) } } });
  const attachments = ['kept.md', 'gone.md'].map((path) => ({ path, text: 'As attached.' }));
  const { log } = await bench.run({ ...GOAL, source: { kind: 'goal', attachments } });
  const inputs = [{ path: 'kept.md', text: 'Rewritten.' }];

  await bench.drive(log, { type: 'edit-plan', plan: { ...draftOf(log.state).plan, inputs } });
  await bench.drive(log, { type: 'request-change', text: 'Look again.' });

  expect(draftOf(log.state)).toMatchObject({ author: 'planner', plan: { inputs } });
});

test("a plan file's commands run only once they have been shown, and no agent takes part", async () => {
  using bench = createBench({ plan: ONE });
  const marker = join(bench.root, 'ran');
  const { log } = await bench.run({ yes: false });
  const { plan, hash } = draftOf(log.state);
  expect(() => act(log, { type: 'approve-plan', hash })).toThrow(/not been tried/);

  await bench.drive(log, { type: 'edit-plan', plan: { ...plan, setup: `touch '${marker}'` } });
  expect(planningStage(log.state)).toEqual({ stage: 'commands', commands: ['test -f T1.txt'] });
  expect(existsSync(marker)).toBe(false);

  await bench.drive(log, { type: 'allow-commands', commands: ['test -f T1.txt'] });
  expect(planningStage(log.state)).toEqual({ stage: 'approval' });
  expect(existsSync(marker)).toBe(true);
  expect(rolesOf(bench)).toEqual([]);
});

test('an invalid plan, a critique and a failed preflight each go back to the planner', async () => {
  const green = { ...TWO, criteria: [criterion('has-T1', 'echo fine already'), criterion('has-T2', 'test -f T2.txt')] };
  const ifPrompt = {
    'Output of criterion "has-T1":\nfine already': plans(TWO),
    'Nothing builds the second file': plans(green),
    'needs "T9"': plans(ONE),
  };
  const reject = { decision: 'reject', rationale: 'A gap.', gaps: ['Nothing builds the second file'] };
  using bench = createBench({
    script: {
      planner: { '*': { ...plans(filePlan({ T1: { needs: ['T9'] } })), ifPrompt } },
      judge: { '*': { answer: reject, ifPrompt: { 'has-T2': {} } } },
    },
  });
  const { state } = await bench.run(GOAL);

  expect(rolesOf(bench)).toEqual(['scout', 'planner', 'planner', 'judge', 'planner', 'judge', 'examiner', 'planner']);
  expect(draftOf(state)).toMatchObject({ plan: { criteria: TWO.criteria }, preflight: { problems: [] } });
});

test('an agent that the planner made up is mended before the approval, and stops no task after it', async () => {
  const planner = { ...plans(filePlan({ T1: { agent: 'nobody' } })), ifPrompt: { 'no agent is called': plans(ONE) } };
  using bench = createBench({ script: { ...everyWorker(WRITES_ITS_FILE), planner: { '*': planner } } });

  expect((await bench.run({ ...GOAL, planOnly: false })).report.verdict).toBe('COMPLETE');
});

test('a planner that never mends its plan is given up on, and the refusal names the criterion', async () => {
  const plan = { ...ONE, criteria: [criterion('has-T1', 'true')] };
  const judge = { '*': { answer: { decision: 'reject', rationale: 'Too weak.' } } };
  using bench = createBench({ script: { planner: { '*': plans(plan) }, judge } });
  const { state } = await bench.run(GOAL);

  expect(state.refusal).toMatch(/"has-T1".*already holds/);
  expect(rolesOf(bench)).toEqual(['scout', 'planner', 'judge', 'planner', 'examiner', 'planner', 'planner']);
  expect(draftOf(state).preflight?.warnings).toEqual([expect.stringContaining('Too weak.')]);
});

test('a planner whose plan stays invalid ends in a refusal that names the fault', async () => {
  using bench = createBench({ files: {}, script: { planner: { '*': plans(filePlan({ T1: { needs: ['T9'] } })) } } });
  const { state } = await bench.run(GOAL);
  expect(state.refusal).toMatch(/no usable plan.*T1 needs "T9"/s);
});

test('a planner that only repeats its question ends in a refusal, and resuming asks it again', async () => {
  const planner = { '*': { answer: { questions: [{ question: 'Which?', recommended: 'This' }] } } };
  using bench = createBench({ files: {}, script: { planner } });
  const { log } = await bench.run(GOAL);
  expect(planningStage(log.state)).toEqual({ stage: 'failed', problem: expect.stringContaining('no usable plan') });

  bench.setScript({ planner: { '*': plans(ONE) } });
  await bench.drive(log);
  expect(planningStage(log.state)).toEqual({ stage: 'approval' });
  expect(rolesOf(bench)).not.toContain('scout');
});

test("the examiner's working checks join their task, the others are left out, and no other agent sees any", async () => {
  const hidden = (id: string, test: string) => ({
    ...criterion(id, `sh ${id}.sh`, {
      token: 'tok',
      hidden: [{ path: `${id}.sh`, text: `# sphinx\n${test} && echo tok\n` }],
    }),
    task: 'T1',
  });
  const criteria = [hidden('sound', 'test -s T1.txt'), hidden('idle', 'true'), criterion('visible', 'false')];
  using bench = createBench({
    script: {
      planner: { '*': { ...plans(ONE), ifPrompt: { 'Add a second': plans(TWO) } } },
      examiner: { '*': { answer: { criteria } } },
      ...everyWorker(WRITES_ITS_FILE),
    },
  });
  const { log } = await bench.run(GOAL);
  await bench.drive(log, { type: 'request-change', text: 'Add a second' });
  const { plan, hash, preflight } = draftOf(log.state);

  expect(plan.tasks.map(({ proves }) => proves)).toEqual([['has-T1', 'sound'], ['has-T2']]);
  expect(preflight?.warnings).toEqual([
    expect.stringContaining('"visible" was left out'),
    expect.stringContaining('"idle" was left out'),
  ]);
  const { report } = await bench.drive(log, { type: 'approve-plan', hash });
  expect(report.verdict).toBe('COMPLETE');
  expect(promptsOf(bench, 'planner', 'judge', 'worker', 'reviewer').join() + plan.brief).not.toContain('sphinx');
});

test("a user's hidden check survives a change that they ask for, unseen by the planner", async () => {
  const unseen = criterion('unseen', 'sh h.sh', { hidden: [{ path: 'h.sh', text: 'exit 1 # sphinx' }] });
  const plan = filePlan({ T1: { proves: ['has-T1', 'unseen'] } }, { criteria: [...ONE.criteria, unseen] });
  using bench = createBench({ plan, script: { planner: { '*': plans(TWO) } } });
  const { log } = await bench.run({ planOnly: true });
  await bench.drive(log, { type: 'request-change', text: 'Add a second' });

  expect(draftOf(log.state).plan).toMatchObject({
    criteria: [...TWO.criteria, unseen],
    tasks: [{ proves: ['has-T1', 'unseen'] }, { id: 'T2' }],
  });
  expect(bench.sessions()).toMatchObject([{ role: 'planner', prompt: expect.not.stringContaining('sphinx') }]);
});

test('a quick goal takes three sessions, under the gates that hold, and its lessons reach the next run', async () => {
  const answer = { status: 'done', summary: 'Built it.', lessons: ['The build needs\ntwo passes.'] };
  using bench = createBench({
    files: {
      '.gitignore': '.env*',
      Makefile: 'lint:\n\tfalse\n',
      'run-tests.sh': 'true',
      '.travis.yml': 'script: [sh run-tests.sh]',
    },
    script: everyWorker({ ...WRITES_ITS_FILE, answer }),
  });
  writeFiles(bench.repo, { '.env': 'DB_HOST=db.example.com', '.env.test': 'MODE=test' });
  const source = { kind: 'quick', until: 'test -f T1.txt' } as const;
  const { report, state } = await bench.run({ source });

  expect(report.verdict).toBe('COMPLETE');
  expect(rolesOf(bench).sort()).toEqual(['examiner', 'reviewer', 'worker']);
  expect(state.sealed?.plan.gates).toEqual([{ id: 'tests', run: 'sh run-tests.sh' }]);
  expect(state.sealed?.preflight?.warnings).toEqual([
    expect.stringContaining('.env points at a database'),
    expect.stringContaining('fails already'),
  ]);
  expect(report.remarks).toContainEqual({
    kind: 'planning',
    text: expect.stringContaining('`make lint` fails already'),
  });
  expect(state.sealed?.plan.carry).toEqual(['.env.test']);

  await bench.run({ source });
  expect(promptsOf(bench, 'worker').map((prompt) => prompt.includes('- The build needs two passes.'))).toEqual([
    false,
    true,
  ]);
});

test('a quick goal keeps a red gate that names tests, whatever recon took it for', async () => {
  const tests = "const test = require('node:test');\ntest('old', () => { throw 1; });\ntest('fine', () => {});\n";
  using bench = createBench({ files: { Makefile: 'all:\n\tnode --test all.js\n', 'all.js': tests } });
  const { state } = await bench.run({ source: { kind: 'quick', until: 'test -f T1.txt' }, planOnly: true });
  expect(draftOf(state).plan.gates).toEqual([{ id: 'build', run: 'make all' }]);
});

test('a quick goal says so where it has no gate at all', async () => {
  using bench = createBench({ files: { 'app.js': '' } });
  const { state } = await bench.run({ source: { kind: 'quick', until: 'test -f T1.txt' }, planOnly: true });
  expect(draftOf(state).preflight?.warnings).toEqual([expect.stringContaining('no gate')]);
});

test('once the user has steered an import, the planner is no longer told that code keeps its tasks', async () => {
  using bench = createBench({ files: { 'TODO.md': '- [ ] One\n' }, script: { planner: { '*': plans(ONE) } } });
  const { log } = await bench.run({ source: { kind: 'import', path: join(bench.repo, 'TODO.md') }, planOnly: true });
  await bench.drive(log, { type: 'request-change', text: 'Make it smaller' });
  expect(promptsOf(bench, 'planner').map((prompt) => prompt.includes('write only what that lacks'))).toEqual([
    true,
    false,
  ]);
});

test('a worker that finds the plan wrong gets a task before its own, and the criteria stay as approved', async () => {
  const objects = { answer: { status: 'blocked', summary: 'T0 must come first.', planIsWrong: true } };
  const replanned = filePlan(
    { T0: { proves: [] }, T1: { needs: ['T0'] } },
    { criteria: [criterion('has-T1', 'true')] },
  );
  using bench = createBench({
    plan: ONE,
    script: {
      worker: { T0: WRITES_ITS_FILE, T1: [objects, { sh: 'cp T0.txt T1.txt' }] },
      planner: { '*': plans(replanned) },
    },
  });
  const { report, state } = await bench.run();

  expect(report.verdict).toBe('COMPLETE');
  expect(state.landed).toEqual(['T0', 'T1']);
  expect(state.sealed).toMatchObject({
    plan: { criteria: ONE.criteria },
    amendments: [{ by: 'planner', summary: 'Added task T0: Build T0; Changed task T1: needs (none → T0)' }],
  });
  expect(promptsOf(bench, 'scout', 'planner')).toEqual(Array(2).fill(expect.stringContaining('T0 must come first.')));
});

test('where the planner stands by the plan, the task waits for a person', async () => {
  const objects = { answer: { status: 'blocked', summary: 'It cannot be done.', planIsWrong: true } };
  using bench = createBench({ plan: ONE, script: { ...everyWorker(objects), planner: { '*': plans(ONE) } } });
  const { report, state } = await bench.run();

  expect(report).toMatchObject({ verdict: 'PARTIAL', tasks: [{ id: 'T1', status: 'blocked' }] });
  expect(state.sealed?.amendments).toEqual([]);
  expect(rolesOf(bench)).toEqual(['worker', 'scout', 'planner']);
});
