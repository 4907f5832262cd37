// What Goalpost itself takes when its input is far too large.
import assert from 'node:assert';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { type Bench, createBench } from '../test/support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../test/support/plans.ts';
import { everyWorker } from '../test/support/script.ts';
import { type Benchmark, type Figure, runArgs } from './measure.ts';

const LINE = 'A line of output, about as long as a line of a build log is.';

/** Runs the bench's plan through the built command line, and gives the most memory that the process ever held. */
async function measurePeak(bench: Bench, name: string, status: number): Promise<[peak: Figure, ms: number]> {
  const [file, hook] = [join(bench.root, 'peak'), join(bench.root, 'peak.mjs')];
  const record = `writeFileSync(${JSON.stringify(file)}, String(process.resourceUsage().maxRSS))`;
  writeFileSync(hook, `import { writeFileSync } from 'node:fs';\nprocess.on('exit', () => ${record});\n`);
  const args = [
    '--import',
    pathToFileURL(hook).href,
    join(import.meta.dirname, '../bin/goalpost.js'),
    ...runArgs(bench, 1),
  ];
  const ended = await execa(process.execPath, args, {
    env: { GOALPOST_HOME: bench.home },
    reject: false,
    stdin: 'ignore',
  });
  assert.equal(ended.exitCode, status, `${name}: ${ended.stdout.slice(-1000)}${ended.stderr}`);
  const value = Number(readFileSync(file, 'utf8')) / 1024;
  return [{ name: `memory ${name}`, value, unit: 'MB', atMost: 300 }, ended.durationMs];
}

const loudGates = (line: string) =>
  [1, 2, 3, 4].map((id) => ({ id: `loud-${id}`, run: `yes '${line}' | head -c 40000000; : ${id}` }));
const workerThat = (sh: string) => everyWorker({ sh: `${sh}; ${WRITES_ITS_FILE.sh}` });

const RUNS = {
  'while an agent prints 100 MB': { sh: `yes '${LINE}' | head -c 100000000`, gates: [] },
  'while an agent prints 1 GB': { sh: `yes '${LINE}' | head -c 1000000000`, gates: [] },
  'while four checks print 40 MB each': { sh: 'true', gates: loudGates(LINE) },
  'while four checks print 40 MB each, in lines of one letter': { sh: 'true', gates: loudGates('y') },
  'while a task commits a binary of 200 MB': { sh: 'head -c 200000000 /dev/urandom > big.bin', gates: [] },
};

const START = 'version: 1\ngoal: A goal\n';
const nested = Array.from(
  { length: 20 },
  (_, level) => `a${level + 1}: &a${level + 1} [${Array(9).fill(`*a${level}`)}]\n`,
);
const tasks = Array.from(
  { length: 100_000 },
  (_, id) => `  - { id: T${id}, title: A title, brief: A brief, files: [a] }\n`,
);
const PLANS = {
  'aliases of an empty list': `${START}a0: &a0 []\n${nested.join('')}`,
  '100,000 tasks': `${START}tasks:\n${tasks.join('')}`,
};

export const memory: Benchmark = async function* () {
  for (const [name, { sh, gates }] of Object.entries(RUNS)) {
    using bench = createBench({ plan: filePlan({ T1: {} }, { gates }), script: workerThat(sh) });
    yield (await measurePeak(bench, name, 0))[0];
  }
  for (const [name, text] of Object.entries(PLANS)) {
    using bench = createBench();
    writeFileSync(bench.planFile, text);
    const [peak, ms] = await measurePeak(bench, `to refuse a plan of ${name}`, 2);
    yield peak;
    yield { name: `time to refuse a plan of ${name}`, value: ms, unit: 'ms', atMost: 1500 };
  }
};
