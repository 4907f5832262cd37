import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import which from 'which';
import { createFollowUp } from '../../../../src/main/run/lineage/follow-up.ts';
import { createUpdate } from '../../../../src/main/run/lineage/update.ts';
import { type RunLog, readEvents } from '../../../../src/main/store/run-log.ts';
import { listRuns } from '../../../../src/main/store/runs.ts';
import { type Bench, CLI_SOURCE, createBench, writeFiles } from '../../../support/bench.ts';
import { startGitHub } from '../../../support/github.ts';
import { filePlan, WRITES_ITS_FILE } from '../../../support/plans.ts';
import { everyWorker } from '../../../support/script.ts';
import { commit } from './project.ts';

const createProject = () => createBench({ plan: filePlan({ T1: {} }), script: everyWorker(WRITES_ITS_FILE) });

/** Kills the run after each kind of event, and each time asks again as its user would. Gives how often it was killed. */
async function killAtEveryStep(bench: Bench, ask: () => Promise<RunLog | undefined>): Promise<number> {
  const run = (await ask())?.state.id ?? '';
  for (let kills = 0; ; kills++) {
    const seen = new Set(readEvents(bench.store, run).map(({ type }) => type));
    const args = [join(import.meta.dirname, 'crash-at-new-event.ts'), bench.home, run, ...seen];
    if ((await execa(process.execPath, args, { reject: false })).signal !== 'SIGKILL') return kills;
    if (listRuns(bench.store)[0]?.state === 'interrupted') expect((await ask())?.state.id).toBe(run);
  }
}

test('a follow-up and an update that are killed at every step end as they would have', {
  timeout: 600_000,
}, async () => {
  using bench = createProject();
  const { log, state } = await bench.run();

  bench.setScript(everyWorker({ write: { 'more.txt': 'More\n' } }));
  const request = { text: 'Add more', until: 'test -f more.txt', yes: true };
  expect(await killAtEveryStep(bench, () => createFollowUp(log, request))).toBeGreaterThan(15);
  const mine = commit(bench, { 'more.txt': 'Mine\n' });
  bench.setScript(everyWorker({ write: { 'more.txt': 'Mine\nMore\n' } }));
  expect(await killAtEveryStep(bench, () => createUpdate(log))).toBeGreaterThan(15);

  expect(listRuns(bench.store).map(({ state }) => state)).toEqual(['complete', 'complete', 'complete']);
  expect(bench.git('show', `${state.branch}:more.txt`)).toBe('Mine\nMore');
  expect(bench.git('rev-list', '--count', `${mine}..${state.branch}`)).toBe('3');
  expect([bench.git('rev-parse', 'HEAD'), bench.git('status', '--porcelain')]).toEqual([mine, '']);
});

/** Runs a command until it ends, killing it right after each of the calls of git and gh that match, once each. */
async function killAfterCalls({ root, home }: Bench, calls: string[], args: string[], env = {}): Promise<string> {
  for (const name of ['git', 'gh']) {
    const real = which.sync(name);
    writeFiles(root, {
      [`bin/${name}`]: `#!/bin/sh\n'${real}' "$@"; s=$?\ncase "$*" in *$KILL_AFTER*) kill -9 $PPID;; esac\nexit $s\n`,
    });
    chmodSync(join(root, 'bin', name), 0o755);
  }
  const run = (KILL_AFTER: string) =>
    execa(process.execPath, [CLI_SOURCE, ...args], {
      env: { ...env, KILL_AFTER, GOALPOST_HOME: home, PATH: `${join(root, 'bin')}${delimiter}${process.env.PATH}` },
      reject: false,
    });
  for (const call of calls) expect(await run(call), call).toMatchObject({ signal: 'SIGKILL' });
  const { stdout, stderr } = await run('no such call');
  expect(stderr).toBe('');
  return stdout;
}

test('an apply and a pull request that are killed after each of their effects are finished by asking again', async () => {
  using bench = createProject();
  using github = await startGitHub(bench);
  const { state } = await bench.run();
  commit(bench, { 'mine.txt': 'Mine\n' });
  writeFiles(bench.repo, { 'README.md': 'Not committed\n' });

  const effects = ['branch --move', ' push --no', 'pr create'];
  const told = await killAfterCalls(bench, effects, ['pr', state.id, '--branch', 'renamed'], github.env);
  expect([told, github.pullRequests.length, github.tipOf('renamed')]).toEqual([
    `Refreshed ${github.url}`,
    1,
    state.head,
  ]);

  const steps = ['merge-tree', 'commit-tree', '--dry-run', '-u --no-recurse-submodules [0-9a-f]', 'update-ref -m'];
  await killAfterCalls(bench, steps, ['apply', state.id]);
  expect(bench.git('status', '--porcelain')).toBe('M README.md');
  expect(bench.git('log', '--first-parent', '--format=%s')).toBe("Merge branch 'renamed'\nMine\nStart");
  expect(bench.git('branch', '--format=%(refname:short)')).toBe('main\nrenamed');
  expect(existsSync(join(bench.repo, '.git', 'index.lock'))).toBe(false);
});
