import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createBench } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

const ESCAPE = '\u001b';

test('run, approve, resume, status, verify and apply carry a plan with a checkpoint into the checkout', async () => {
  const answer = { status: 'done', summary: `${ESCAPE}]0;pwned\u0007${ESCAPE}[2JDone` };
  using bench = createBench({
    plan: filePlan({ T1: { checkpoint: true }, T2: { needs: ['T1'] } }),
    script: everyWorker({ ...WRITES_ITS_FILE, answer }),
  });
  const reportFile = join(bench.root, 'out', 'report.json');
  const report = () => JSON.parse(readFileSync(reportFile, 'utf8'));

  const paused = await bench.cli('run', bench.repo, '--plan', bench.planFile, '--yes', '--report', reportFile);
  const { run, verdict } = report();
  expect([paused.exitCode, verdict]).toEqual([3, 'PARTIAL']);
  expect(paused.stdout).toContain(`goalpost approve ${run} T1`);
  expect(paused.stdout).not.toContain(ESCAPE);

  expect(await bench.cli('approve', run, 'T1')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('\nAccepted.\n'),
  });
  expect(await bench.cli('retry', run, 'T1')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('"T1" is not stuck'),
  });
  expect((await bench.cli('resume', run, '--report', reportFile)).exitCode).toBe(0);
  expect(JSON.parse((await bench.cli('status', '--json')).stdout)).toEqual([
    { run, folder: bench.repo, state: 'complete' },
  ]);
  expect((await bench.cli('verify', reportFile, bench.repo)).exitCode).toBe(0);
  expect((await bench.cli('apply', run)).exitCode).toBe(0);
  expect(bench.git('rev-parse', 'HEAD^{tree}')).toBe(bench.git('rev-parse', `${report().head}^{tree}`));
});

test('a stopped run lists its open tasks, and a finished one what takes it further', async () => {
  using bench = createBench({ plan: filePlan({ T1: {} }), script: everyWorker({ signal: 'began', until: 'go-on' }) });
  const log = await bench.create();
  const stopping = bench.signalled('began').then(() => bench.cli('stop', log.state.id));
  await Promise.all([bench.drive(log), stopping]);

  const stopped = await bench.cli('status', log.state.id);
  bench.signal('go-on');
  const finished = await bench.cli('resume', log.state.id);

  expect(stopped.stdout).toContain('1 not verified.\n\nMissing\n  - T1 (Build T1) is not done.\n\n');
  expect(finished.stdout).toMatch(/Needs you\n {2}- T1: .*changed no file/);
  expect(finished.stdout).toContain(`$ goalpost retry ${log.state.id} T1`);
  expect(finished.stdout).not.toMatch(/goalpost (resume|skip)/);
});

test("without --yes or a terminal, none of a plan's commands runs and nothing prompts", async () => {
  using bench = createBench({
    plan: filePlan({ T1: {} }, { setup: `: ${ESCAPE}]0; touch "$GOALPOST_HOME/ran"; : \u0007` }),
  });

  const { exitCode, stdout } = await bench.cli('run', bench.repo, '--plan', bench.planFile);

  expect([exitCode, bench.sessions()]).toEqual([3, []]);
  expect(stdout).toContain('goalpost approve');
  expect(stdout).toContain(': \\u{1b}]0; touch');
  expect(() => readFileSync(join(bench.home, 'ran'))).toThrow('ENOENT');
});

test('the version is printed when asked for, and never for a goal that starts like that option', async () => {
  using bench = createBench();

  expect((await bench.cli('--version')).stdout).toMatch(/^\d+\.\d+\.\d+$/);
  expect(await bench.cli('run', bench.repo, '--goal', '-v prints more', '--until', 'false')).toMatchObject({
    exitCode: 3,
    stdout: expect.stringContaining(': -v prints more'),
  });
});

test('bad input exits 2 with its cause and no stack', async () => {
  using bench = createBench({ plan: filePlan({ T1: {} }) });
  const faulty = join(bench.root, 'faulty.yaml');
  writeFileSync(faulty, readFileSync(bench.planFile, 'utf8').replace('proves:', 'prooves:'));
  const wide = join(bench.root, 'wide.md');
  writeFileSync(wide, '\uFEFF- [ ] Open the café', 'utf16le');
  const cases: [RegExp, string[]][] = [
    [/wide\.md is not UTF-8 text/, ['plan', bench.repo, 'x', '--brief', wide]],
    [/faulty\.yaml:\d+.*prooves/, ['run', bench.repo, '--plan', faulty]],
    [/whole number/, ['run', bench.repo, '--goal', 'x', '--parallel', '0']],
    [/nowhere/, ['run', join(bench.root, 'nowhere'), '--plan', bench.planFile]],
    [/it is a folder/, ['run', bench.repo, '--plan', bench.planFile, '--report', bench.root]],
    [/--brief.*--plan/, ['run', bench.repo, '--plan', bench.planFile, '--brief', faulty]],
    [/no run "nothing"/, ['resume', 'nothing']],
    [/not a Goalpost report/, ['verify', bench.planFile, bench.repo]],
  ];

  for (const [cause, args] of cases) {
    const { exitCode, stderr } = await bench.cli(...args);
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(cause)]);
    expect(stderr).not.toMatch(/^\s+at /m);
  }
});
