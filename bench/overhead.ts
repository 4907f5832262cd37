import { setTimeout as sleep } from 'node:timers/promises';
import type { Report } from '../src/shared/report.ts';
import { createBench } from '../test/support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../test/support/plans.ts';
import { everyWorker } from '../test/support/script.ts';
import { type Benchmark, benchOf, chain, residentMegabytes, runArgs, start, timeRun, unrelated } from './measure.ts';

const TASKS = 20;
const SHAPES = { 'in a chain': chain, unrelated };

/** The whole command, start-up and audit included, and with it the time that the scripted agent takes to start. */
export const overhead: Benchmark = async function* () {
  for (const [files, atMost] of [
    [500, 400],
    [20_000, 1000],
  ] as const) {
    for (const [name, shape] of Object.entries(SHAPES)) {
      using bench = benchOf(shape(TASKS), { files });
      const { ms, report } = await timeRun(bench);
      yield { name: `a task on ${files} files, of ${TASKS} ${name}`, value: ms / TASKS, unit: 'ms', atMost };
      if (files === 500 && shape === chain) {
        yield {
          name: 'agent sessions a task',
          value: report.sessions.filter(({ task }) => task).length / TASKS,
          unit: '',
          atMost: 2,
        };
      }
    }
  }
};

const longestPrompt = ({ sessions }: Report) =>
  Math.max(...sessions.map(({ role, promptBytes }) => (role === 'worker' ? promptBytes : 0)));

export const scaling: Benchmark = async function* () {
  for (const [name, shape] of Object.entries(SHAPES)) {
    using few = benchOf(shape(10));
    using many = benchOf(shape(100));
    const [small, large] = [await timeRun(few), await timeRun(many)];
    yield { name: `100 tasks against 10, ${name}: time`, value: large.ms / small.ms, unit: 'times', atMost: 11 };
    yield {
      name: `100 tasks against 10, ${name}: the worker's prompt`,
      value: longestPrompt(large.report) / longestPrompt(small.report),
      unit: 'times',
      atMost: 1.5,
    };
  }
};

export const memory: Benchmark = async function* () {
  for (const megabytes of [100, 1000]) {
    const sh = `yes 'A line of output, about as long as a line of a build log is.' | head -c ${megabytes}000000; ${WRITES_ITS_FILE.sh}`;
    using bench = createBench({ plan: filePlan({ T1: {} }), script: everyWorker({ sh }) });
    const run = start(bench, ...runArgs(bench, 1));
    let peak = 0;
    while (run.exitCode === null)
      [peak] = await Promise.all([residentMegabytes(run.pid).then((now) => Math.max(peak, now)), sleep(50)]);
    if (run.exitCode !== 0) throw new Error((await run).stdout);
    yield { name: `memory while an agent prints ${megabytes} MB`, value: peak, unit: 'MB', atMost: 300 };
  }
};
