import { once } from 'node:events';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packageRoot } from '../../src/main/store/paths.ts';
import { childEnvironment } from '../../src/main/workspace/process/environment.ts';
import { scriptedAcp } from '../main/agents/scripted-acp.ts';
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

const reviewer = { acp: scriptedAcp({ turns: [[{ answer: { findings: [] } }]] }) };

test('installed from its tarball, on the Node of the system, goalpost runs a plan and the demo, and serves', async () => {
  using bench = createBench({ plan, script: everyWorker({ write }) });
  const config = parse(readFileSync(join(bench.home, 'config.yaml'), 'utf8'));
  config.agents.own = reviewer;
  config.roles.reviewer = { agent: 'own' };
  writeFileSync(join(bench.home, 'config.yaml'), JSON.stringify(config));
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
  const out = join(root, 'node_modules/goalpost/out');
  expect(readFileSync(join(out, 'main/licences.md'), 'utf8')).toMatch(/^## commander .*MIT/m);
  expect(readFileSync(join(out, 'renderer/licences.md'), 'utf8')).toMatch(/^## react .*MIT/m);

  // Most of the bundle is loaded only when it is needed, and a library may look for a file that was left out.
  const chunks = globSync(join(out, 'main/chunks/*.js')).map((file) => pathToFileURL(file).href);
  const loadAll = 'for (const url of process.argv.slice(1)) await import(url); console.log(process.argv.length - 1)';
  const loaded = await run`${process.execPath} --input-type=module --eval ${loadAll} ${chunks}`;
  expect(Number(loaded.stdout)).toBeGreaterThan(50);

  await run`goalpost run ${bench.repo} --plan ${bench.planFile} --yes --report report.json`;
  expect(JSON.parse(readFileSync(join(root, 'report.json'), 'utf8'))).toMatchObject({
    verdict: 'COMPLETE',
    criteria: [{ id: 'double', status: 'proven' }],
    sessions: expect.arrayContaining([expect.objectContaining({ agent: 'own', end: 'answered' })]),
  });
  expect((await run`goalpost demo`).stdout).toContain('COMPLETE');

  const server = run({ detached: true })`goalpost serve`;
  const [address = ''] = String(await once(server.stdout, 'data')).match(/http:\S+/) ?? [];
  const page = await fetch(address).then((response) => response.text(), String);
  // As with Ctrl-C in a terminal, the launcher gets it too, and passes it on.
  process.kill(-Number(server.pid), 'SIGINT');
  expect(page).toContain('<title>Goalpost');
  expect(await server).toMatchObject({ exitCode: 0 });
}, 600_000);
