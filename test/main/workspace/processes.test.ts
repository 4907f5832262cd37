import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packageRoot } from '../../../src/main/store/paths.ts';
import { awakeTimeout } from '../../../src/main/workspace/process/awake-clock.ts';
import { childEnvironment } from '../../../src/main/workspace/process/environment.ts';
import { takeTurn } from '../../../src/main/workspace/process/queue/turns.ts';
import { createTail } from '../../../src/main/workspace/process/tail.ts';
import { SIZE_LIMITS } from '../../../src/shared/size-limits.ts';
import { isRunning, isWindows, STAY } from '../../support/shell.ts';
import { createProject, eventually, outputOf, read, signal, startRun } from './support.ts';

/** Prints the id of a process in a session of its own, whose parent is gone. */
const DAEMON = `perl -MPOSIX -e 'if ($p = fork) { print "$p\\n"; exit } setsid; close STDOUT; exec @ARGV' ${STAY}`;

async function lease() {
  const { workspace, baseline } = await startRun(createProject());
  return workspace.lease('checker', baseline, { signal });
}

test('a command has no terminal and no API key, its own port and folder, and one output', async () => {
  const checker = await lease();
  vi.stubEnv('ANTHROPIC_API_KEY', 'dummy');

  const result = await checker.run(
    'echo 1; echo 2 >&2; echo 3 > /dev/stderr; echo $CI$ANTHROPIC_API_KEY; cat; exit 7',
    { signal },
  );
  const places = await Promise.all(
    [1, 2, 3].map(() => outputOf(checker, 'ls -A "$TMPDIR"; echo $PORT; echo "$TMPDIR"')),
  );

  expect(result).toMatchObject({ exitCode: 7, timedOut: false, output: '1\n2\n3\n1\n' });
  expect(new Set(places.flatMap((line) => line.split('\n'))).size).toBe(6);
  expect(await checker.run('echo \0', { signal })).toMatchObject({ exitCode: 127 });
});

test.skipIf(isWindows)('what a command starts ends with it, and nothing else does', async () => {
  const checker = await lease();
  const bystander = spawn('sleep', ['600']);
  onTestFinished(() => void bystander.kill());
  const neighbour = checker.run('until test -e go; do sleep 0.02; done', { signal });

  const pids = (await outputOf(checker, `${DAEMON}; env -i sleep 600 & echo $!; sleep 600 & echo $!`)).split('\n');

  expect(pids).toHaveLength(3);
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
  await checker.lay([{ path: 'go', content: '' }]);
  expect(await neighbour).toMatchObject({ exitCode: 0 });
  expect(isRunning(bystander.pid ?? 0)).toBe(true);
});

test('a time limit gives a result, and a stop rejects', async () => {
  const checker = await lease();
  const stop = new AbortController();
  const stopped = checker.run(`${DAEMON} > p; mv p pid; sleep 600`, { signal: stop.signal }).catch((reason) => reason);

  const late = await checker.run("trap '' TERM; sleep 600", { signal, timeoutSeconds: 0.05 });
  await eventually(() => expect(existsSync(join(checker.root, 'pid'))).toBe(true));
  stop.abort('stopped');

  expect(late).toMatchObject({ exitCode: null, timedOut: true });
  expect(await stopped).toBe('stopped');
  expect(isRunning(read(checker.root, 'pid'))).toBe(false);
});

test.skipIf(isWindows)('after SIGKILL the watchdog ends daemons and takes services down', async () => {
  const { home, run, repo, baseline, workspace } = await startRun(createProject());
  await workspace[Symbol.asyncDispose]();
  const user = process.env.HOME ?? '';
  const services = [{ id: 'db', up: `echo DB=$(${DAEMON})`, down: 'kill -0 $DB && echo $DB > ~/down' }];
  const script = `
    import { openWorkspace } from ${JSON.stringify(new URL('../../../src/main/workspace/open.ts', import.meta.url))};
    const workspace = await openWorkspace(${JSON.stringify({ home, run, repo, sandboxed: false, denyRead: [] })});
    workspace.setRecipe(${JSON.stringify({ carry: [], inputs: [], services })});
    const { signal } = new AbortController();
    const checker = await workspace.lease('checker', '${baseline}', { signal });
    await checker.run(${JSON.stringify(`echo $$ $DB $(${DAEMON}) > ~/pids; kill -9 $PPID; ${STAY}`)}, { signal });`;

  spawn(process.execPath, ['--input-type=module', '-e', script], {
    stdio: 'ignore',
    env: { ...process.env, TMPDIR: user },
  });

  await eventually(() => expect(read(user, 'down')).toMatch(/^\d+\n$/));
  const pids = read(user, 'pids').trim().split(' ');
  expect(pids).toHaveLength(3);
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
});

test('each lease gets services anew, from the baseline’s files, and a failed one is taken down too', async () => {
  const services = [{ id: 'db', up: 'echo starting; echo "DB=$(cat a.txt):$PORT"', down: 'echo $DB >> ~/down' }];
  const { workspace, work } = await startRun(createProject(), { services });
  const commit = await work('echo edited > a.txt');
  const first = await workspace.lease('checker', commit, { signal });
  const address = await outputOf(first, 'echo $DB');
  await first[Symbol.asyncDispose]();
  workspace.setRecipe({
    carry: [],
    inputs: [],
    services: [...services, { id: 'x', up: 'exit 3', down: 'echo x >> ~/down' }],
  });

  const second = await workspace.lease('checker', commit, { signal });

  expect(address).toMatch(/^a:\d+$/);
  expect(second.setupFailure).toMatchObject({ command: 'exit 3', exitCode: 3 });
  const { DB } = second.env;
  await workspace[Symbol.asyncDispose]();
  expect(
    read(process.env.HOME ?? '', 'down')
      .split('\n')
      .slice(-4),
  ).toEqual([address, 'x', DB, '']);
});

test('closing the workspace ends its commands', async () => {
  const { workspace, baseline } = await startRun(createProject(), { setup: 'echo $$ > ~/p; mv ~/p ~/pid; sleep 600' });
  const user = process.env.HOME ?? '';
  workspace.warm('worker', baseline, 1);
  await eventually(() => expect(isRunning(read(user, 'pid'))).toBe(true));

  await workspace[Symbol.asyncDispose]();

  expect(isRunning(read(user, 'pid'))).toBe(false);
  await expect(workspace.lease('reader', baseline, { signal })).rejects.toThrow('aborted');
});

test('work that must be alone waits for the others, keeps later ones out, and can be given up', async () => {
  const log: string[] = [];
  const gate = Promise.withResolvers<void>();
  const note = (name: string) => async () => void log.push(name);
  const stop = new AbortController();
  const turns = [
    takeTurn({ signal }, () => gate.promise.then(note('slow'))),
    takeTurn({ signal }, note('beside')),
    takeTurn({ signal: stop.signal, alone: true }, note('never')).catch(note('given up')),
    takeTurn({ signal, alone: true }, async () => {
      for (const name of ['alone 1', 'alone 2']) await takeTurn({ signal, alone: true }, note(name));
    }),
    takeTurn({ signal }, note('later')),
  ];

  await turns[1];
  stop.abort();
  await turns[2];
  gate.resolve();
  await Promise.all(turns);

  expect(log).toEqual(['beside', 'given up', 'slow', 'alone 1', 'alone 2', 'later']);
});

test('time asleep counts towards no limit', () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => {
    clock.mockRestore();
    vi.useRealTimers();
  });
  const pass = (ms: number) => {
    now += ms;
    vi.advanceTimersByTime(ms);
  };
  using limit = awakeTimeout(5000);

  pass(8 * 3600_000);
  expect(limit.aborted).toBe(false);
  pass(5000);
  expect(limit.aborted).toBe(true);
});

test('only the last whole lines of a long output are kept', () => {
  const tail = createTail(20);
  for (let line = 0; line < 1000; line++) tail.add(Buffer.from(`line ${line}\n`));
  expect(tail.text()).toBe('line 998\nline 999\n');
});

test('of very many lines, only the last are kept', () => {
  const tail = createTail(2 ** 20);
  tail.add(Buffer.from(`first\n${'y\n'.repeat(SIZE_LIMITS.commandOutputLines)}`));
  expect(tail.text()).toBe('y\n'.repeat(SIZE_LIMITS.commandOutputLines));
});

test("children get the user's environment without Goalpost's additions", () => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const theirs = ['/usr/bin', '/elsewhere/node_modules/.bin'];
  vi.stubEnv('PATH', [join(packageRoot(), 'node_modules', '.bin'), ...theirs].join(delimiter));
  const added = [
    'npm_package_name',
    'npm_config_prefix',
    'ELECTRON_RUN_AS_NODE',
    'NODE_TEST_CONTEXT',
    'VITEST',
    'GIT_DIR',
    'GOALPOST_ONLY_TESTS',
  ];
  for (const name of [...added, 'MINE', 'npm_config_registry']) vi.stubEnv(name, '1');

  const env = childEnvironment();

  expect(env).toMatchObject({ PATH: theirs.join(delimiter), MINE: '1', npm_config_registry: '1' });
  expect(added.filter((name) => name in env)).toEqual([]);
});
