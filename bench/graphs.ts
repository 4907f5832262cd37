import { geometricMean } from 'simple-statistics';
import { randomFrom } from '../test/main/run/rules/worlds.ts';
import { type Benchmark, benchOf, type Graph, timeRun } from './measure.ts';

const TIMES = { workMs: 8000, reviewMs: 4000, gateMs: 1000 };
const WORKERS = 4;

/** Narrow, as real plans are: most tasks need one or two of the few before them. */
export function randomGraph(size: number, seed: number): Graph {
  const random = randomFrom(seed);
  return Array.from({ length: size }, (_, task) =>
    [task - 1, task - 2, task - 3, task - 4].filter((need) => need >= 0 && random() < 0.33),
  );
}

/** The time of a scheduler that costs nothing, takes the longest path first, and lets dependants start during review. */
export function idealMs(graph: Graph, times: typeof TIMES): number {
  const heightOf = (task: number): number =>
    1 + Math.max(0, ...graph.map((needs, other) => (needs.includes(task) ? heightOf(other) : 0)));
  const unstarted = [...graph.keys()].sort((a, b) => heightOf(b) - heightOf(a));
  const checkedAt: number[] = [];
  for (let now = 0; unstarted.length; now += times.gateMs) {
    const building = checkedAt.filter((at) => at - times.gateMs > now).length;
    const ready = unstarted.filter((task) =>
      graph[task]?.every((need) => (checkedAt[need] ?? Number.POSITIVE_INFINITY) <= now),
    );
    for (const task of ready.slice(0, WORKERS - building)) {
      checkedAt[task] = now + times.workMs + times.gateMs;
      unstarted.splice(unstarted.indexOf(task), 1);
    }
  }
  const preflightAndAudit = 2 * times.gateMs;
  return Math.max(...checkedAt) + times.reviewMs + preflightAndAudit;
}

export const graphs: Benchmark = async function* () {
  const speedUps: number[] = [];
  for (const size of [6, 11, 16, 24]) {
    const graph = randomGraph(size, Number(process.env.SEED ?? 1) * 1000 + size);
    using bench = benchOf(graph, TIMES);
    const { ms } = await timeRun(bench, WORKERS);
    speedUps.push((size * (TIMES.workMs + TIMES.gateMs + TIMES.reviewMs)) / ms);
    yield {
      name: `a random graph of ${size} tasks, against its ideal schedule`,
      value: ms / idealMs(graph, TIMES),
      unit: 'times',
      atMost: 1.12,
    };
  }
  yield {
    name: 'those graphs, against a sequential loop that costs nothing',
    value: geometricMean(speedUps),
    unit: 'times as fast',
    atLeast: 2.3,
  };
};
