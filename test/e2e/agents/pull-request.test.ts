import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { listRuns } from '../../../src/main/store/runs.ts';
import { commit, createLibrary, DOUBLE, library, passes, testOf } from '../../main/run/next-day/project.ts';
import { type Bench, CLI_SOURCE, createBench, writeFiles } from '../../support/bench.ts';
import { comment, startGitHub } from '../../support/github.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { sh } from '../../support/shell.ts';

const goalpost = ({ home }: Bench, env: Record<string, string>, ...args: string[]) =>
  execa(process.execPath, [CLI_SOURCE, ...args], {
    env: { PATH: process.env.PATH, GOALPOST_HOME: home, ...env },
    ...{ extendEnv: false, reject: false, stdin: 'ignore' },
  });

const thread = (isResolved: boolean, ...nodes: ReturnType<typeof comment>[]) => ({
  ...{ isResolved, path: 'double.js', line: 1 },
  comments: { nodes },
});
const PATIENTLY = { timeout: 150_000, interval: 100 };
const WATCH = ['--watch', '--every', '0.2'];

test('an issue becomes a pull request, whose failed check and review lead to a second push', async () => {
  const message = 'feat: add double\n\nCallers no longer add a number to itself.';
  const answer = { status: 'done', summary: 'Done.', commitMessage: message, usage: 'Call `double(4)`.' };
  const template = '## Summary\r\n\r\n## Checklist\r\n\r\n- [ ] I read the guide\r\n';
  using bench = createLibrary({
    files: {
      ...library.files,
      'package.json': '{"scripts":{"test":"node --test test/*.test.js"}}',
      '.github/PULL_REQUEST_TEMPLATE.md': template,
    },
    script: everyWorker({ write: DOUBLE, answer }),
  });
  using github = await startGitHub(bench);
  const cli = (...args: string[]) => goalpost(bench, github.env, ...args);
  const said = [comment('1', 'owner', 'OWNER', 'Call it double.'), comment('2', 'passer-by', 'NONE', 'STRANGER')];
  github.issue = { title: 'We need a way to double numbers', body: 'Adding by hand is tedious.', comments: said };

  const ran = await cli('run', bench.repo, '--goal', '#7', '--until', passes("require('./double.js')"), '--yes');
  expect(ran.stderr).toBe('');
  const run = listRuns(bench.store)[0]?.run ?? '';
  expect(run).toMatch(/^double-numbers-/);
  expect(await cli('pr', run, '--branch', 'doubling')).toMatchObject({ stderr: '', stdout: `Opened ${github.url}` });
  const [opened] = github.pullRequests;
  expect(opened).toMatchObject({
    title: 'feat: add double',
    baseRefName: 'main',
    headRefName: 'acme:doubling',
    draft: false,
  });
  expect(opened?.body).toMatch(
    /tedious.*Closes \S+issues\/7.*## Summary.*no longer add.*- \[ \] I read.*`double\(4\)`.*\*\*COMPLETE\*\*/s,
  );
  const first = github.tipOf('doubling');
  expect(bench.git('log', '-1', '--format=%B', first)).toContain(message);

  Object.assign(opened ?? {}, { body: opened?.body.replace('[ ]', '[x]') });
  github.conclusionOf = (head) => (head === first ? 'FAILURE' : 'SUCCESS');
  github.log =
    "2027-01-02T10:00:00.0Z double.js lacks 'use strict'\n2027-01-02T10:00:01.0Z ##[error]Exit code 1.\nCleaning up";
  github.threads = [
    thread(true, comment('3', 'owner', 'OWNER', 'RESOLVED')),
    thread(false, comment('4', 'passer-by', 'CONTRIBUTOR', 'STRANGER')),
    thread(false, comment('5', 'member', 'MEMBER', 'Take strings too.'), comment('6', 'passer-by', 'NONE', 'STRANGER')),
  ];
  const review = (id: string, login: string, association: string, state: string, body: string) => ({
    ...comment(id, login, association, body),
    state,
  });
  github.reviews = [
    review('7', 'member', 'MEMBER', 'CHANGES_REQUESTED', 'RESOLVED'),
    review('8', 'member', 'MEMBER', 'APPROVED', 'RESOLVED'),
    review('9', 'owner', 'OWNER', 'CHANGES_REQUESTED', 'Do without add.'),
    review('10', 'owner', 'OWNER', 'PENDING', 'UNSENT'),
    review('11', 'passer-by', 'NONE', 'CHANGES_REQUESTED', 'STRANGER'),
  ];
  const mended = {
    'double.js': "'use strict';\nexports.double = (n) => 2 * n;\n",
    'test/strings.test.js': testOf('doubles strings', "require('../double.js').double('4')", '8'),
  };
  bench.setScript(everyWorker({ write: mended, answer: { status: 'done', summary: 'Strings work.' } }));

  const watching = cli('pr', run, ...WATCH);
  await Promise.race([watching, vi.waitUntil(() => opened?.body.includes('Strings work.'), PATIENTLY)]);
  Object.assign(opened ?? {}, { state: 'MERGED' });
  const { exitCode, stdout, stderr } = await watching;

  expect([exitCode, stderr, stdout.split('\n').at(-1)]).toEqual([0, '', 'The pull request was merged.']);
  expect(bench.git('log', '--format=%s', `${first}..${github.tipOf('doubling')}`)).toBe(
    'Fix the failed checks and address the review',
  );
  expect(opened?.body).toContain('- [x] I read');
  const prompts = bench.sessions().map(({ prompt }) => prompt);
  expect(bench.sessions().findLast(({ role }) => role === 'worker')?.prompt).toMatch(
    /> double.js lacks 'use strict'.*> Do without add.*double.js:1.*> Take strings too/s,
  );
  expect(prompts[0]).toContain('Call it double.');
  expect(prompts.join()).not.toMatch(/STRANGER|RESOLVED|UNSENT|Cleaning up/);
  expect(new Set(github.changes)).toEqual(new Set(['PullRequestCreate', 'PATCH /repos/acme/library/pulls/8']));
});

test('a watch audits what others push, ends after three rounds, and pushes nothing that is not COMPLETE', async () => {
  using bench = createLibrary();
  using github = await startGitHub(bench);
  const { id, branch } = (await bench.run()).state;
  const cli = (...args: string[]) => goalpost(bench, github.env, ...args);
  expect((await goalpost(bench, { ...github.env, GH_TOKEN: 'expired' }, 'pr', id)).stderr).toContain('gh auth login');
  expect(bench.git('ls-remote', 'origin')).toBe('');
  await cli('pr', id);

  const clone = join(bench.root, 'clone');
  bench.git('clone', '--quiet', '--branch', branch, github.remote, clone);
  writeFiles(clone, { 'suggested.txt': 'A suggestion\n' });
  sh(clone, 'git add -A; git -c user.name=R -c user.email=r@example.com commit -qm Suggested; git push -q');
  commit(bench, { 'private.txt': 'Not to be published\n' });
  github.conclusionOf = () => 'FAILURE';
  const addsOne = `n=$(ls test | wc -l | tr -d ' '); echo "exports.n = () => $n;" > n$n.js
    echo "require('node:test')('n$n', () => require('assert').equal(require('../n$n.js').n(), $n));" > test/n$n.test.js`;
  bench.setScript(everyWorker({ sh: addsOne }));

  const rounds = await cli('pr', id, ...WATCH);

  expect([rounds.exitCode, rounds.stdout.split('\n').at(-1)]).toEqual([
    1,
    'The pull request still needs work after 3 rounds.',
  ]);
  const pushed = github.tipOf(branch);
  expect(bench.git('ls-tree', '--name-only', pushed)).toContain('n2.js\nn3.js\nsuggested.txt');

  bench.setScript(everyWorker({ write: { 'double.js': '' } }));
  const broken = await cli('pr', id, ...WATCH);
  expect([broken.exitCode, github.tipOf(branch)]).toEqual([1, pushed]);
  expect(broken.stdout).toContain('is not COMPLETE, so it was not pushed');
});

test('a watch that is killed goes on, leaves a checked-out branch alone, and stays within the limits', async () => {
  const plan = { ...filePlan({ T1: {} }), limits: { sessions: 10 } };
  using bench = createBench({ plan, script: everyWorker(WRITES_ITS_FILE) });
  using github = await startGitHub(bench);
  const { id, branch, head } = (await bench.run()).state;
  bench.git('switch', '--quiet', branch);
  github.conclusionOf = () => 'FAILURE';
  bench.setScript(everyWorker({ sh: 'echo More >> more.txt' }));

  const killed = goalpost(bench, github.env, 'pr', id, ...WATCH);
  const hasLanded = () => listRuns(bench.store).some(({ run, tasks }) => run !== id && tasks.done > 0);
  await Promise.race([killed, vi.waitUntil(hasLanded, { ...PATIENTLY, interval: 10 })]);
  killed.kill('SIGKILL');
  await killed;
  expect(github.tipOf(branch)).toBe(head);
  const { stdout, stderr } = await goalpost(bench, github.env, 'pr', id, ...WATCH);

  expect([stderr, bench.sessions().length <= 10]).toEqual(['', true]);
  expect(stdout).toContain(`You have ${branch} checked out`);
  expect([bench.git('rev-parse', 'HEAD'), bench.git('status', '--porcelain')]).toEqual([head, '']);
  const pushed = github.tipOf(branch);
  expect(bench.git('show', `${pushed}:more.txt`)).toBe('More');

  bench.git('switch', '--quiet', 'main');
  await goalpost(bench, {}, 'apply', id);
  expect(bench.git('rev-parse', 'main', branch)).toBe(`${pushed}\n${pushed}`);
  const round = listRuns(bench.store).at(-2);
  expect(round?.state).toBe('complete');
  expect((await goalpost(bench, {}, 'status', id)).stdout).toContain(`Newer    goalpost status ${round?.run}`);
});

test('a watch starts no round once the limits are used up', async () => {
  const plan = { ...filePlan({ T1: {} }), limits: { sessions: 3 } };
  using bench = createBench({ plan, script: everyWorker(WRITES_ITS_FILE) });
  using github = await startGitHub(bench);
  const { id } = (await bench.run()).state;
  github.conclusionOf = () => 'FAILURE';

  const { exitCode, stdout } = await goalpost(bench, github.env, 'pr', id, ...WATCH);

  expect([exitCode, listRuns(bench.store).length]).toEqual([1, 1]);
  expect(stdout).toContain("the run's limits are used up");
});
