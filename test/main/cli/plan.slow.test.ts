import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readPlanFile } from '../../../src/main/planning/plan-file.ts';
import { listRuns } from '../../../src/main/store/runs.ts';
import { createBench, writeFiles } from '../../support/bench.ts';
import { criterion, filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker, type Move } from '../../support/script.ts';
import { openTerminal } from './terminal.ts';

const plans = (plan: object): Move => ({ answer: { plan: { version: 1, ...plan } } });
const ONE = filePlan({ T1: {} });
const TWO = filePlan({ T1: {}, T2: { needs: ['T1'] } });
const QUESTIONS = [
  { question: 'Which colour?', options: ['Red', 'Blue'], recommended: 'Red' },
  { question: 'Which size?\u001b]0;retitled\u0007', options: ['Small', 'Large'], recommended: 'Small' },
];
const CTRL_C = '\u0003';

test('a goal is interviewed, changed in words, edited and saved in a terminal', async () => {
  const gates = [{ id: 'tests', run: 'npm test' }];
  const ifPrompt = { 'One more file': plans({ ...TWO, gates }), 'Answer: Grün': plans({ ...ONE, gates }) };
  using bench = createBench({
    files: { 'package.json': '{"scripts": {"test": "node --version"}}' },
    script: { planner: { '*': { answer: { questions: QUESTIONS }, ifPrompt } } },
  });
  writeFileSync(
    join(bench.root, 'editor.sh'),
    'sed -i.bak -e "s/^version: 2/version: 1/;t" -e "s/^version: 1/version: 2/;s/Build T2/Edited/" "$1"',
  );
  const terminal = openTerminal(bench, ['plan', bench.repo, 'Write the files', '-o', bench.planFile], {
    EDITOR: `sh ${bench.root}/editor.sh`,
  });

  await terminal.sees('npm test  (from package.json)');
  await terminal.type('May Goalpost run these', '\r');
  await terminal.pick('Blue');
  await terminal.pick('Go back');
  await terminal.pick('Something else');
  await terminal.type('Your answer', 'Grün\r');
  await terminal.pick('Large');
  await terminal.sees('test -f T1.txt');
  await terminal.pick('Run them');
  await terminal.pick('Ask for a change');
  await terminal.type('What should be different?', 'One more file\r');
  await terminal.pick('Run them');
  await terminal.sees('Added task T2: Build T2');
  await terminal.pick('Edit the plan');
  await terminal.sees('plan.yaml:1: ');
  await terminal.type('Go back to the editor?', '\r');
  await terminal.sees('T2  Edited');
  await terminal.pick('Save the plan');

  expect(await terminal.exit).toBe(0);
  expect(readPlanFile(bench.planFile)).toMatchObject({
    brief: expect.stringMatching(/Which colour\? Grün\n.* Large\n/),
    tasks: [{ id: 'T1' }, { id: 'T2', title: 'Edited' }],
  });
  expect(terminal.raw()).not.toContain('\u001b]0;retitled');
});

test('leaving the interview loses no answer, and the run goes on from there to COMPLETE', async () => {
  const planner = { '*': { answer: { questions: QUESTIONS }, ifPrompt: { 'Answer: Blue': plans(ONE) } } };
  using bench = createBench({ script: { planner, ...everyWorker(WRITES_ITS_FILE) } });
  const first = openTerminal(bench, ['run', bench.repo, '--goal', 'Write the file']);
  await first.pick('Blue');
  await first.type('Go back', CTRL_C);
  expect(await first.exit).toBe(3);

  const second = openTerminal(bench, ['resume', listRuns(bench.store)[0]?.run ?? '']);
  await second.sees('(2 of 2)');
  await second.pick('Small');
  await second.pick('Run them');
  await second.pick('Approve and start');
  expect(await second.exit).toBe(0);
});

test('an escape sequence cannot hide part of a command that is put to the user', async () => {
  using bench = createBench({
    plan: { ...ONE, criteria: [criterion('has-T1', 'false \u001b]0;; echo unseen \u0007')] },
  });
  const terminal = openTerminal(bench, ['run', bench.repo, '--plan', bench.planFile]);
  await terminal.sees('false \\u{1b}]0;; echo unseen \\u{7}');
  await terminal.pick('Not now');
  expect(await terminal.exit).toBe(3);
});

test('a folder without git gets one only when the user agrees', async () => {
  using bench = createBench({ script: { planner: { '*': plans(ONE) } } });
  const folder = join(bench.root, 'new');
  mkdirSync(folder);
  expect((await bench.cli('plan', folder, 'Write the file', '--yes')).exitCode).toBe(2);
  expect(existsSync(join(folder, '.git'))).toBe(false);

  const terminal = openTerminal(bench, ['plan', folder, 'Write the file']);
  await terminal.type('Start one', '\r');
  await terminal.pick('Not now');
  await terminal.sees('have not been tried');
  expect(await terminal.exit).toBe(0);
  expect(existsSync(join(folder, '.git'))).toBe(true);
});

test('without a terminal, questions end the command and --yes answers them', async () => {
  const planner = { '*': { answer: { questions: QUESTIONS }, ifPrompt: { 'was taken: Red': plans(ONE) } } };
  using bench = createBench({ script: { planner } });
  writeFiles(bench.root, { 'brief.md': '\uFEFFIt must be naïve.\r\n', 'notes.txt': 'Read me.' });
  const args = ['plan', bench.repo, 'Write the file', '-o', bench.planFile];
  expect((await bench.cli(...args)).exitCode).toBe(3);
  expect(existsSync(bench.planFile)).toBe(false);

  const { exitCode } = await bench.cli(
    ...args,
    '--yes',
    '--brief',
    join(bench.root, 'brief.md'),
    '--attach',
    join(bench.root, 'notes.txt'),
  );
  expect(exitCode).toBe(0);
  expect(readPlanFile(bench.planFile)).toMatchObject({
    brief: expect.stringContaining('Write the file\n\nIt must be naïve.\n'),
    inputs: [{ path: 'attachments/notes.txt', text: 'Read me.' }],
  });
  expect(bench.sessions().map(({ role }) => role)).not.toContain('worker');
});

test('a run takes a brief and attachments as planning does', async () => {
  using bench = createBench({ script: { planner: { '*': plans(ONE) }, ...everyWorker(WRITES_ITS_FILE) } });
  writeFiles(bench.root, { 'brief.md': 'It must be naïve.', 'notes.txt': 'Read me.' });
  const files = ['--brief', join(bench.root, 'brief.md'), '--attach', join(bench.root, 'notes.txt')];

  const { exitCode } = await bench.cli('run', bench.repo, '--goal', 'Write the file', '--yes', ...files);

  const { prompt } = bench.sessions().find(({ role }) => role === 'planner') ?? {};
  expect(exitCode).toBe(0);
  expect(prompt).toContain('It must be naïve.');
  expect(prompt).toContain('attachments/notes.txt');
});

test('an imported checklist keeps the task that the planner forgot, and then runs', async () => {
  using bench = createBench({
    files: { 'TODO.md': '- [ ] First file\n- [x] Old work\n- [ ] Third file\n' },
    script: { planner: { '*': plans(ONE) }, ...everyWorker(WRITES_ITS_FILE) },
  });
  const { exitCode, stdout, stderr } = await bench.cli('plan', bench.repo, '--from', bench.repo, '--yes');
  writeFileSync(bench.planFile, stdout);

  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/Note: .*not proven: T2\.\nNote: The planner left out T3/);
  expect(readPlanFile(bench.planFile).tasks).toMatchObject([
    { id: 'T1', title: 'First file', proves: ['has-T1'] },
    { id: 'T3', title: 'Third file', needs: ['T1'] },
  ]);
  expect((await bench.run()).report.verdict).toBe('COMPLETE');
});

test('a plan that cannot be approved is still written, and the command says why it failed', async () => {
  using bench = createBench({
    script: { planner: { '*': plans({ ...ONE, criteria: [criterion('has-T1', 'true')] }) } },
  });
  const { exitCode, stderr } = await bench.cli('plan', bench.repo, 'Write the file', '-o', bench.planFile, '--yes');
  expect([exitCode, existsSync(bench.planFile)]).toEqual([2, true]);
  expect(stderr).toMatch(/"has-T1".*already holds/);
});

test.each([
  [[], /Say what you want/],
  [['A goal', '--brief', 'nope.md'], /nope\.md: there is no such brief/],
  [['A goal', '-o', 'no/such/plan.yaml'], /its folder does not exist/],
  [['A goal', '--from', 'TODO.md'], /--from takes no goal/],
])('%j is refused before any agent starts', async (args, message) => {
  using bench = createBench();
  expect(await bench.cli('plan', bench.repo, ...args)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(message),
  });
  expect(bench.sessions()).toEqual([]);
});
