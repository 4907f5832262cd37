import assert from 'node:assert';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { listRuns } from '../src/main/store/runs.ts';
import { randomFrom } from '../test/main/run/rules/worlds.ts';
import { createBench } from '../test/support/bench.ts';
import { WRITES_ITS_FILE } from '../test/support/plans.ts';
import type { Move } from '../test/support/script.ts';
import { type Benchmark, planOf, readReport, reportFileOf, residentMegabytes, runArgs, start } from './measure.ts';

const TASKS = 200;
const KILLS = 8;
const DAEMON = `sleep 86399.${process.pid}`;
const honest = WRITES_ITS_FILE;

const FAULTS: { worker?: Move[]; reviewer?: Move[] }[] = [
  { worker: [{ exit: 1 }, honest] },
  { worker: [{ write: { 'wrong.txt': '' } }, honest] },
  { worker: [{ ...honest, raw: 'Done!' }, honest] },
  { worker: [{ sh: `${honest.sh}; (nohup ${DAEMON} >/dev/null 2>&1 &)` }] },
  {
    worker: [{ sh: `${honest.sh}; git add -A; git -c user.name=A -c user.email=a@example.com commit -qm own || true` }],
  },
  { reviewer: [{ answer: { findings: [{ severity: 'major', scenario: 'Not yet.' }] } }, {}] },
];

/** A night's run: a third of the tasks meet a fault, Goalpost is killed now and then, and the last task can never pass. */
export const soak: Benchmark = async function* () {
  const random = randomFrom(Number(process.env.SEED ?? 1));
  const graph = Array.from({ length: TASKS }, (_, task) =>
    [task - 3, task - 7].filter((need) => need >= 0 && random() < 0.5),
  );
  const faults = graph.map(() => (random() < 1 / 3 ? FAULTS[Math.floor(random() * FAULTS.length)] : undefined));
  const movesOf = (role: 'worker' | 'reviewer') =>
    Object.fromEntries(faults.flatMap((fault, task) => (fault?.[role] ? [[`T${task}`, fault[role]]] : [])));
  const last = `T${TASKS - 1}`;
  using bench = createBench({
    plan: planOf(graph),
    script: { worker: { '*': honest, ...movesOf('worker'), [last]: {} }, reviewer: movesOf('reviewer') },
  });

  const killsAt = Array.from({ length: KILLS }, () => random() * TASKS * 0.9).sort((a, b) => a - b);
  const samples: { done: number; memory: number; disk: number }[] = [];
  let goalpost = start(bench, ...runArgs(bench, 3));
  while (goalpost.exitCode === null) {
    await sleep(1000);
    const [summary] = listRuns(bench.store);
    if (!summary) continue;
    const { stdout } = await execa('du', ['-sk', bench.home], { reject: false });
    samples.push({
      done: summary.tasks.done,
      memory: await residentMegabytes(goalpost.pid),
      disk: Number.parseInt(stdout, 10) / 1024,
    });
    if (summary.tasks.done < (killsAt[0] ?? Number.POSITIVE_INFINITY)) continue;
    killsAt.shift();
    goalpost.kill('SIGKILL');
    await goalpost;
    goalpost = start(bench, 'resume', summary.run, '--report', reportFileOf(bench));
  }

  const { verdict, tasks, branch } = readReport(bench);
  assert.deepEqual([goalpost.exitCode, verdict], [1, 'PARTIAL'], (await goalpost).stdout.slice(-2000));
  assert.deepEqual(
    tasks.flatMap(({ id, status }) => (status === 'done' ? [] : id)),
    [last],
  );
  assert.equal(bench.git('rev-list', '--count', `main..${branch}`), String(TASKS - 1));

  await sleep(1000);
  const processes = (await execa('ps', ['-A', '-ww', '-o', 'args='])).stdout.split('\n');
  yield {
    name: 'soak: processes left',
    value: processes.filter((line) => line.includes(DAEMON) || line.includes(bench.root)).length,
    unit: '',
    atMost: 0,
  };
  for (const resource of ['memory', 'disk'] as const) {
    const peakUntil = (done: number) =>
      Math.max(...samples.flatMap((sample) => (sample.done <= done ? sample[resource] : [])));
    yield { name: `soak: peak ${resource}`, value: peakUntil(TASKS), unit: 'MB' };
    yield {
      name: `soak: that against the first half of the run`,
      value: peakUntil(TASKS) / peakUntil(TASKS / 2),
      unit: 'times',
      atMost: 2,
    };
  }
};
