import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { sessionFiles } from '../../../src/main/agents/session-files.ts';
import { notesPath } from '../../../src/main/run/notes.ts';
import { runPaths } from '../../../src/main/store/paths.ts';
import { openRunLog } from '../../../src/main/store/run-log.ts';
import { listRuns } from '../../../src/main/store/runs.ts';
import { type Bench, CLI_SOURCE, createBench, writeFiles } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

const driveElsewhere = ({ home }: Bench, run: string, crashAfter = Number.POSITIVE_INFINITY) =>
  execa(process.execPath, [join(import.meta.dirname, 'crash-after.ts'), home, run, String(crashAfter)], {
    reject: false,
  });

/** A strike, a finding, look-ahead and a rebase: every kind of step that a task has. */
const eventful = {
  plan: filePlan({ T1: {}, T2: { needs: ['T1'] }, T3: {} }),
  script: {
    worker: { T1: [{ write: { 'wrong.txt': 'x' } }, WRITES_ITS_FILE], '*': WRITES_ITS_FILE },
    reviewer: { T3: [{ answer: { findings: [{ severity: 'major', scenario: 'Too low.' }] } }, {}] },
  },
};

async function outcomeOf(bench: Bench, run: string) {
  const { report } = await bench.drive(openRunLog(bench.store, run));
  return {
    verdict: report.verdict,
    attempts: report.tasks.map(({ attempts }) => attempts),
    answers: report.sessions.filter(({ end }) => end === 'answered').length,
    tree: bench.git('rev-parse', `${report.branch}^{tree}`),
    commits: bench.git('rev-list', '--count', `main..${report.branch}`),
    status: bench.git('status', '--porcelain'),
  };
}

test('a run that is killed after any one of its events resumes to the same result', {
  timeout: 1_200_000,
}, async () => {
  using calm = createBench(eventful);
  const expected = await outcomeOf(calm, (await calm.create()).state.id);
  expect(expected).toMatchObject({ verdict: 'COMPLETE', attempts: [2, 1, 2], commits: '3' });

  let seq = 2;
  for (let wasKilled = true; wasKilled; seq++) {
    using bench = createBench(eventful);
    const { id } = (await bench.create()).state;
    wasKilled = (await driveElsewhere(bench, id, seq)).signal === 'SIGKILL';
    expect(await outcomeOf(bench, id), `killed after event ${seq}`).toEqual(expected);
  }
  expect(seq).toBeGreaterThan(50);
});

test('a worker that finished before the crash is not paid for again, though the log never heard of it', async () => {
  using bench = createBench({
    plan: filePlan({ T1: {} }),
    script: everyWorker({ ...WRITES_ITS_FILE, signal: 'working', until: 'frozen' }),
  });
  const { id } = (await bench.create()).state;
  const owner = driveElsewhere(bench, id);
  await bench.signalled('working');
  owner.kill('SIGSTOP');
  bench.signal('frozen');
  await vi.waitUntil(() => existsSync(sessionFiles(runPaths(bench.home, id).session(1)).exit), { timeout: 60_000 });
  owner.kill('SIGKILL');
  await owner;
  expect(listRuns(bench.store)).toMatchObject([{ state: 'interrupted' }]);

  expect(await outcomeOf(bench, id)).toMatchObject({ verdict: 'COMPLETE' });
  expect(bench.sessions().filter(({ role }) => role === 'worker')).toHaveLength(1);
});

test('work in progress survives a crash', async () => {
  using bench = createBench({
    plan: filePlan({ T1: {} }),
    script: everyWorker({ write: { 'half.txt': 'x' }, signal: 'working', until: 'never' }),
  });
  const { id } = (await bench.create()).state;
  const owner = driveElsewhere(bench, id);
  await bench.signalled('working');
  owner.kill('SIGKILL');
  await owner;
  expect((await bench.cli('status', id)).stdout).toContain(`goalpost resume ${id}`);
  expect(JSON.parse((await bench.cli('report', id, '--format', 'json')).stdout).state).toBe('interrupted');
  bench.setScript(everyWorker(WRITES_ITS_FILE));

  expect(await outcomeOf(bench, id)).toMatchObject({ verdict: 'COMPLETE', attempts: [1] });
  expect(bench.git('show', `goalpost/${id}:half.txt`)).toBe('x');
});

test("a crash leaves no secret in the worker's scratchpad once the run is resumed", async () => {
  using bench = createBench({
    files: { '.gitignore': '.env\n' },
    plan: filePlan({ T1: {} }, { carry: ['.env'], limits: { sessions: 1 } }),
    script: everyWorker({ sh: 'cat .env >> "$GOALPOST_NOTES"', signal: 'working', until: 'never' }),
  });
  writeFiles(bench.repo, { '.env': 'API_TOKEN=k9f8a7d6c5b4a3e2f1d0c\n' });
  const { id } = (await bench.create()).state;
  const owner = driveElsewhere(bench, id);
  await bench.signalled('working');
  owner.kill('SIGKILL');
  await owner;

  await bench.drive(openRunLog(bench.store, id));

  expect(readFileSync(notesPath(bench.home, id, 'T1'), 'utf8')).toBe('API_TOKEN=[secret]\n');
});

test.runIf(process.platform === 'linux').each(['worker', 'reviewer'] as const)(
  'a disk that fills up while a %s runs costs no attempt, and the run resumes once there is room',
  async (role) => {
    using bench = createBench({ plan: filePlan({ T1: {}, T2: { needs: ['T1'] } }) });
    const disk = join(bench.root, 'disk');
    const fill = `test -e "${bench.root}/filled" || { touch "${bench.root}/filled"; cat /dev/zero > "${disk}/ballast"; }; `;
    bench.setScript({
      worker: { '*': { sh: `${role === 'worker' ? fill : ''}${WRITES_ITS_FILE.sh}` } },
      reviewer: { '*': { sh: `${role === 'reviewer' ? fill : ''}true` } },
    });
    const night = `
      mkdir "$GOALPOST_HOME" && mount -t tmpfs -o size=8m tmpfs "$GOALPOST_HOME" && cp home/config.yaml "$GOALPOST_HOME" || exit
      "$@" run project --plan plan.yaml --yes >&2; echo $?
      rm "$GOALPOST_HOME/ballast"
      "$@" resume write-file >&2; "$@" report write-file --format json`;

    const { stdout, stderr } = await execa('unshare', ['-Urm', 'sh', '-c', night, 'sh', process.execPath, CLI_SOURCE], {
      cwd: bench.root,
      env: { GOALPOST_HOME: disk },
    });

    expect(stdout[0], stderr).toBe('3');
    expect(stderr).toMatch(/disk is full|no space left/i);
    expect(JSON.parse(stdout.slice(1)), stderr).toMatchObject({
      verdict: 'COMPLETE',
      tasks: [{ attempts: 1 }, { attempts: 1 }],
    });
  },
);
