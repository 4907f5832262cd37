import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { geometricMean, sum } from 'simple-statistics';
import { createBench } from '../test/support/bench.ts';
import { createFolder } from '../test/support/folder.ts';
import { criterion, task } from '../test/support/plans.ts';
import { idealMs, randomGraph } from './graphs.ts';
import { type Benchmark, type Graph, timeRun } from './measure.ts';

// A thirtieth of an ordinary web project's: install 45 s, gates 2 minutes, a worker 6 and a review 2.
const GATES = { test: 2000, build: 1000, lint: 500, types: 500 };
const SETUP_MS = 1500;
const TIMES = { workMs: 12_000, reviewMs: 4000, gateMs: GATES.test };
const GATES_MS = sum(Object.values(GATES));
const WORKERS = 4;

const filesOf = (name: string) => ({
  [`lib/${name}.mjs`]: `export function greet(who) {\n  return who + ', meet ${name}';\n}\n`,
  [`test/${name}.test.mjs`]: `import assert from 'node:assert';
import test from 'node:test';
import { greet } from '../lib/${name}.mjs';

test('${name} greets', () => assert.equal(greet('Reader'), 'Reader, meet ${name}'));
`,
});

/** Each command sleeps, and adds its name to the log. Each task brings a module and the test that proves it. */
function projectOf(graph: Graph, log: string) {
  const takes = (name: string, ms: number) => `echo ${name} >> '${log}' && sleep ${ms / 1000}`;
  const scripts = Object.fromEntries(Object.entries(GATES).map(([name, ms]) => [name, takes(name, ms)]));
  scripts.test += ' && node --test';
  const ids = graph.map((_, index) => `T${index}`);
  return createBench({
    files: { '.gitignore': 'node_modules\n', 'package.json': JSON.stringify({ scripts }), ...filesOf('first') },
    plan: {
      goal: 'Add a greeting for each task',
      setup: `${takes('setup', SETUP_MS)} && mkdir node_modules && touch node_modules/installed`,
      gates: Object.keys(GATES).map((id) => ({ id, run: `npm run ${id}` })),
      criteria: ids.map((id) => criterion(`greets-${id}`, `node --test test/${id}.test.mjs`)),
      tasks: ids.map((id, index) => task(id, [`greets-${id}`], { needs: graph[index]?.map((need) => `T${need}`) })),
    },
    script: {
      worker: Object.fromEntries(ids.map((id) => [id, { write: filesOf(id), ms: TIMES.workMs }])),
      reviewer: { '*': { ms: TIMES.reviewMs } },
    },
  });
}

export const ordinary: Benchmark = async function* () {
  const speedUps: number[] = [];
  for (const size of [1, 6, 11, 16]) {
    using outside = createFolder();
    const log = join(outside.path, 'commands');
    const graph = randomGraph(size, Number(process.env.SEED ?? 1) * 1000 + size);
    using bench = projectOf(graph, log);
    const { ms } = await timeRun(bench, WORKERS);

    const ran = readFileSync(log, 'utf8').split('\n');
    const count = (name: string) => ran.filter((line) => line === name).length;
    const spentMs = sum(Object.entries({ ...GATES, setup: SETUP_MS }).map(([name, each]) => count(name) * each));
    const speedUp = (SETUP_MS + size * (TIMES.workMs + GATES_MS + TIMES.reviewMs)) / ms;
    if (size > 1) speedUps.push(speedUp);
    const of = (measure: string) => `an ordinary plan of ${size}: ${measure}`;
    yield { name: of('against a sequential loop'), value: speedUp, unit: 'times as fast' };
    yield {
      name: of('against its ideal schedule'),
      value: ms / (SETUP_MS + idealMs(graph, TIMES)),
      unit: 'times',
      atMost: 1.12,
    };
    yield { name: of('installs'), value: count('setup'), unit: '', atMost: 2 };
    const work = spentMs / (SETUP_MS + size * GATES_MS);
    yield {
      name: of("the commands' time, against the loop's"),
      value: work,
      unit: 'times',
      atMost: size > 1 ? 2.4 : undefined,
    };
  }
  yield { name: 'those of several tasks, against the loop', value: geometricMean(speedUps), unit: 'times as fast' };
};
