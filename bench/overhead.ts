import type { Report } from '../src/shared/report.ts';
import { type Benchmark, benchOf, chain, timeRun, unrelated } from './measure.ts';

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
