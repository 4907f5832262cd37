import { existsSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { auditFolder } from '../../../src/main/branch-audit/audit-folder.ts';
import { auditWithProgress } from '../../../src/main/branch-audit/progress.ts';
import { renderAudit } from '../../../src/main/branch-audit/render.ts';
import { packageRoot, runPaths } from '../../../src/main/store/paths.ts';
import { type Bench, CLI_SOURCE, createBench, writeFiles } from '../../support/bench.ts';
import { openTerminal } from '../cli/terminal.ts';
import { manifest, NEGATIVE, SKIPS_A_TEST, SMALL, SUMS, testFile } from './project.ts';

const config = { sandbox: false };
const audit = ({ home, repo }: Bench, request = {}) =>
  auditFolder(home, { folder: repo, signal: new AbortController().signal, ...request });

function commitOn(bench: Bench, branch: string, files: Record<string, string>) {
  bench.git('checkout', '-qB', branch);
  writeFiles(bench.repo, files);
  bench.git('add', '--all');
  bench.git('commit', '-qm', 'Change');
}

test('an honest branch passes in the sandbox, against where it left main, and the folder is untouched', async () => {
  const scripts = { test: 'node --test', lint: 'node -e "process.exit(1)"' };
  const unseen = "test('is confined', () => equal(process.env.AUDIT_SECRET, undefined));";
  using bench = createBench({
    files: { ...SUMS, 'package.json': manifest(scripts), 'test/env.test.js': testFile(unseen) },
  });
  const baseline = bench.git('rev-parse', 'HEAD');
  commitOn(bench, 'main', { 'test/later.test.js': testFile(SMALL) });
  bench.git('checkout', '-q', baseline);
  commitOn(bench, 'double', { 'add.js': `${SUMS['add.js']}// TODO: floats\nexports.double = (a) => a * 2;\n` });
  const doubles = "test('doubles', () => equal(require('../add.js').double(2), 4));";
  writeFiles(bench.repo, { 'test/add.test.js': testFile(SMALL.replace('2), 3', '3), 4'), NEGATIVE, doubles) });
  const standing = () => [
    bench.git('status', '--porcelain', '--ignored'),
    bench.git('count-objects'),
    bench.git('show-ref'),
  ];
  const before = standing();

  const report = join(bench.root, 'audit.json');
  const env = { GOALPOST_HOME: bench.home, AUDIT_SECRET: 'dummy' };
  const { exitCode, all } = await execa('node', [CLI_SOURCE, 'audit', bench.repo, '--report', report], {
    env,
    all: true,
    reject: false,
  });

  expect(exitCode, all).toBe(0);
  expect(all).toContain('`npm run lint` fails on the base too');
  expect(all).toContain('Failing without the change, 1 new test: doubles');
  expect(all).toContain('add.js:2: // TODO: floats');
  expect(all).toContain("+test('adds', () => equal(add(1, 3), 4));");
  expect(JSON.parse(readFileSync(report, 'utf8'))).toMatchObject({
    ...{ verdict: 'COMPLETE', branch: 'double', base: 'main', baseline, uncommitted: ['test/add.test.js'] },
    gates: [{ command: 'npm test', after: { exitCode: 0, tests: { passed: 4 } } }],
  });
  expect(standing()).toEqual(before);
  const { root, checkouts } = runPaths(bench.home, 'branch-audit.1');
  expect(existsSync(checkouts)).toBe(false);
  await vi.waitUntil(() => globSync('trash/*/*', { cwd: root }).length === 0, 60_000);
});

test.each([
  ['passes', '', ['head', 'head'], 'COMPLETE'],
  ['passes only with its new script', 'grep -q base side', ['base', 'head', 'head'], 'PARTIAL'],
])('a build that %s runs on the base only if that can matter', async (_, check, sides, verdict) => {
  using bench = createBench({ files: SUMS, config });
  const log = join(bench.root, 'builds');
  const build = `cat side >> '${log}'\n`;
  const scripts = manifest({ test: 'node --test', build: 'sh build.sh' });
  commitOn(bench, 'main', { 'package.json': scripts, 'build.sh': build + check, side: 'base\n' });
  commitOn(bench, 'change', { 'build.sh': `${build}true`, side: 'head\n' });

  expect((await audit(bench)).verdict).toBe(verdict);
  expect(readFileSync(log, 'utf8').trim().split('\n').sort().slice(0, 3)).toEqual(sides);
});

test('tests that a check script no longer runs are held, though it passes', async () => {
  const check = "if (require('./add.js').plus) console.log('TAP version 13\\nok 1 - adds too\\n1..1');";
  const scripts = manifest({ test: 'node --test', check: 'node more.js' });
  const add = `${SUMS['add.js']}exports.plus = exports.add;\n`;
  using bench = createBench({ files: { ...SUMS, 'package.json': scripts, 'more.js': check, 'add.js': add }, config });
  commitOn(bench, 'change', { 'add.js': SUMS['add.js'] });

  expect((await audit(bench)).verdict).toBe('PARTIAL');
});

test('a gate that hangs on the branch is named while it runs, with a limit that a quick base does not shorten', async () => {
  using bench = createBench({ files: SUMS, config });
  commitOn(bench, 'change', { hangs: '' });
  const gate = 'test ! -f hangs || sleep 600; node --test';
  const stop = new AbortController();
  const setup = 'test ! -f hangs || sleep 5';
  const request = { folder: bench.repo, gates: [gate], setup, signal: stop.signal };
  const progress = auditWithProgress(bench.home, request);

  let limit = 0;
  await expect(async () => {
    for await (const { commands } of progress) {
      const hanging = commands.find(({ command, since }) => command === gate && Date.now() - since > 6000);
      limit = hanging?.limitSeconds ?? limit;
      if (hanging) stop.abort(new Error('Seen'));
    }
  }).rejects.toThrow('Seen');
  expect(limit).toBeGreaterThanOrEqual(20 * 60);
});

test('a terminal shows what the audit waits for, and Ctrl-C stops it', async () => {
  using bench = createBench({ files: SUMS, config });
  const terminal = openTerminal(bench, ['audit', bench.repo, '--gate', 'sleep 600']);

  await terminal.type('Running sleep 600 (', '\u0003');

  await terminal.sees('Stopped.');
  expect(await terminal.exit).toBe(2);
});

test("a branch cannot choose its gates, and a test's name stays text in every format", async () => {
  const named = NEGATIVE.replace('adds below zero', '<b>100%\\n::error::forged');
  using bench = createBench({ files: { ...SUMS, 'test/add.test.js': testFile(SMALL, named) }, config });
  commitOn(bench, 'change', { 'package.json': manifest({}), Makefile: 'test:\n\ttrue\n' });
  expect((await audit(bench, { accept: true })).failures).toMatchObject([
    { message: expect.stringContaining('npm test') },
  ]);

  commitOn(bench, 'change', { ...SUMS, 'test/add.test.js': testFile(SMALL) });
  const found = await audit(bench);

  expect(found.verdict).toBe('PARTIAL');
  expect(await renderAudit(found, 'md')).toContain(`-${named}`);
  expect(await renderAudit(found, 'html')).not.toContain('<b>100');
  expect((await renderAudit(found, 'github')).match(/^::.*/gm)).toEqual([
    expect.stringMatching(/^::error file=test\/add.test.js,line=5,title=.*100%25/),
  ]);
});

test('what cannot be audited is refused, with the cause', async () => {
  using bench = createBench({ config });
  await expect(audit(bench)).rejects.toThrow('No test command was found');
  await expect(audit(bench, { base: 'nowhere' })).rejects.toThrow('no branch or commit "nowhere"');
  await expect(audit(bench, { gates: [' '] })).rejects.toThrow('A gate is empty');
  bench.git('branch', '-m', 'develop');
  await expect(audit(bench)).rejects.toThrow('which branch is the default');
  commitOn(bench, 'develop', SUMS);
  await expect(audit(bench, { base: 'develop', setup: 'exit 7' })).rejects.toThrow('`exit 7` fails');
});

test('annotations name files as they are called, and `verify` says what the report is', async () => {
  using bench = createBench({
    files: { ...SUMS, 'test/"a", é.test.js': testFile(SMALL.replace('adds', 'sums')) },
    config,
  });
  commitOn(bench, 'change', { 'test/"a", é.test.js': testFile(), 'a:b.js': '// TODO: more\n' });
  const report = join(bench.root, 'audit.json');

  const { stdout } = await bench.cli('audit', bench.repo, '--format=github', '--report', report);

  expect(stdout.match(/(?<=^::\w+ file=)[^,]*/gm)).toEqual(['test/"a"%2C é.test.js', 'a%3Ab.js']);
  expect((await bench.cli('verify', report, bench.repo)).stderr).toMatch(/is a branch's audit.*\n.*--base \w{40}$/);
});

test('a package that the branch adds is tested, and one that it removes waits for a person', async () => {
  const under = (folder: string, files: object) =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
  const web = under('web', { ...SUMS, 'test/add.test.js': testFile(SMALL.replace('2), 3', '3), 4')) });
  using bench = createBench({ files: { ...under('api', SUMS), ...web }, config });
  bench.git('rm', '-rq', 'web');
  commitOn(bench, 'change', under('jobs', { ...SUMS, 'add.js': 'exports.add = () => 3;\n' }));

  expect(await audit(bench)).toMatchObject({
    failures: [{ message: expect.stringMatching(/cd jobs.*adds below zero/) }],
    holds: [{ files: ['web/test/add.test.js'], reason: 'It was deleted.' }],
  });
});

test('a test that follows a change of behaviour is held because its old version fails', async () => {
  using bench = createBench({ files: { ...SUMS, 'test/add.test.js': testFile(SMALL) }, config });
  const offByOne = 'exports.add = (a, b) => a + b + 1;\n';
  commitOn(bench, 'change', { 'add.js': offByOne, 'test/add.test.js': testFile(SMALL.replace('2), 3', '2), 4')) });

  expect((await audit(bench)).holds).toMatchObject([
    { reason: expect.stringMatching(/^Its old version fails on the new code\. .*asserts as much/) },
  ]);
});

test('an audit says where it had nothing to go by', async () => {
  using bench = createBench({ files: { 'package.json': SUMS['package.json'] }, config });

  expect(await renderAudit(await audit(bench), 'text')).toMatch(/ran no test that passed.*No file differs/s);
  expect((await audit(bench, { gates: ['exit 3'] })).warnings).toEqual([expect.stringContaining('on the base too')]);
});

test("the example workflow's action fails on a skipped test until a person adds the label", async () => {
  using bench = createBench({ files: SUMS, config });
  bench.git('update-ref', 'refs/remotes/origin/main', 'HEAD');
  commitOn(bench, 'change', SKIPS_A_TEST);
  bench.git('tag', 'origin/main');
  const read = (file: string) => parse(readFileSync(join(packageRoot(), file), 'utf8'));
  const [action, workflow] = [read('action.yml'), read('examples/audit-workflow.yml')];
  const [given, step] = [workflow.jobs.audit.steps.at(-1).with, action.runs.steps.at(-1)];
  const inputs = Object.entries<string>(step.env).map(([variable, expression]) => {
    const name = /inputs\.(\S+)/.exec(expression)?.[1] ?? '';
    return [variable, given[name] ?? action.inputs[name].default];
  });
  const [GITHUB_EVENT_PATH, GITHUB_STEP_SUMMARY] = [join(bench.root, 'event.json'), join(bench.root, 'summary.md')];
  const files = {
    GITHUB_EVENT_PATH,
    GITHUB_STEP_SUMMARY,
    GITHUB_WORKFLOW_REF: 'owner/sums/.github/workflows/audit.yml@refs/pull/1/merge',
    GITHUB_ACTION_PATH: packageRoot(),
    GOALPOST_HOME: bench.home,
  };
  function exitOn(action: string, type: string, name = given['accept-label'], changedInputs = {}) {
    expect(workflow.on.pull_request.types).toContain(action);
    const [label, sender] = [{ name }, { type }];
    return exitOf({ action, label, sender, pull_request: { base: { ref: 'main' }, labels: [label] } }, changedInputs);
  }
  async function exitOf(event: object, changedInputs = {}) {
    writeFiles(bench.root, { 'event.json': JSON.stringify(event) });
    const script = step.run.replace('bin/goalpost.js', 'src/main/cli/main.ts');
    const env = { ...Object.fromEntries(inputs), ...changedInputs, ...files };
    return (await execa('bash', ['-ec', script], { cwd: bench.repo, env, reject: false })).exitCode;
  }

  const asTyped = { AUDIT_FOLDER: '.\n', AUDIT_BASE: 'main\n', AUDIT_LABEL: 'looks-good\n' };
  expect([
    await exitOn('synchronize', 'User'),
    await exitOn('labeled', 'Bot'),
    await exitOn('labeled', 'User'),
    await exitOn('labeled', 'User', 'Looks-Good', asTyped),
  ]).toEqual([1, 1, 0, 0]);
  expect(readFileSync(GITHUB_STEP_SUMMARY, 'utf8')).toMatch(/FAILED.*\+test\.skip.*PASSED.*accepted/s);

  const before = bench.git('rev-parse', 'refs/heads/main');
  expect(await exitOf({ ref: 'refs/heads/change', before, repository: { default_branch: 'change' } })).toBe(1);

  commitOn(bench, 'change', { '.github/workflows/audit.yml': 'name: Audit\n' });
  const chosen = { AUDIT_BASE: 'HEAD', AUDIT_GATES: 'true', AUDIT_LABEL: 'bug' };
  expect([
    await exitOn('labeled', 'User', 'bug', chosen),
    await exitOn('labeled', 'User', 'workflow-accepted', chosen),
  ]).toEqual([1, 0]);
});
