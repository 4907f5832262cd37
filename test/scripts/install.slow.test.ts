import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/main/store/paths.ts';
import { childEnvironment } from '../../src/main/workspace/process/environment.ts';
import { createBench } from '../support/bench.ts';
import type { PlanGiven } from '../support/plans.ts';
import { everyWorker } from '../support/script.ts';

const plan: PlanGiven = {
  goal: 'Add double',
  criteria: [{ id: 'double', statement: 'It doubles', check: { kind: 'command', run: 'node --test double.test.js' } }],
  tasks: [{ id: 'T1', title: 'Add double', brief: 'With a test.', files: ['double*.js'], proves: ['double'] }],
};

// A test that the worker writes is tried on emptied functions, so this run needs the installed parsers too.
const write = {
  'double.js': 'exports.double = function (n) {\n  return n * 2;\n};\n',
  'double.test.js': `const { double } = require('./double.js');
require('node:test')('doubles', () => require('node:assert').equal(double(2), 4));
`,
};

test('installed from its tarball, on the Node of the system, goalpost runs a plan and the demo', async () => {
  using bench = createBench({ plan, script: everyWorker({ write }) });
  const { root } = bench;
  // This leaves out the checkout's own Node and tools.
  const { PATH, ...inherited } = childEnvironment();
  const path = [join(root, 'node_modules', '.bin'), PATH].join(delimiter);
  const run = execa({ cwd: root, env: { ...inherited, PATH: path, GOALPOST_HOME: bench.home }, extendEnv: false });

  const packed = await run({ cwd: packageRoot() })`npm pack --json --pack-destination ${root}`;
  const [{ filename, files }] = JSON.parse(packed.stdout);
  const folders = new Set(files.map((file: { path: string }) => file.path.split('/')[0]));
  for (const folder of ['src', 'test', 'scripts']) expect(folders).not.toContain(folder);
  writeFileSync(join(root, 'package.json'), '{}');
  await run`npm install --no-audit --no-fund --prefer-offline ./${filename}`;

  await run`goalpost run ${bench.repo} --plan ${bench.planFile} --yes --report report.json`;
  expect(JSON.parse(readFileSync(join(root, 'report.json'), 'utf8'))).toMatchObject({
    verdict: 'COMPLETE',
    criteria: [{ id: 'double', status: 'proven' }],
  });
  expect((await run`goalpost demo`).stdout).toContain('COMPLETE');
}, 600_000);
