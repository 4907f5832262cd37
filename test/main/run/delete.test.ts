import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deleteRun } from '../../../src/main/run/delete.ts';
import { createDemoRun } from '../../../src/main/run/demo.ts';
import { runsIn } from '../../../src/main/workspace/git/commit.ts';
import { inspectProject } from '../../../src/main/workspace/project.ts';
import { repoOf } from '../../../src/main/workspace/repo.ts';
import { createBench } from '../../support/bench.ts';
import { filePlan } from '../../support/plans.ts';

test("a demo's copy of its project goes with its last run, and a person's project never does", async () => {
  using bench = createBench({ plan: filePlan({ T1: {} }) });
  const demo = (await createDemoRun(bench.store)).state;
  const [second, own] = [await bench.create({ folder: demo.project.folder }), await bench.create()];

  await deleteRun(bench.store, own.state.id);
  await deleteRun(bench.store, demo.id);
  expect([bench.repo, demo.project.folder].map(existsSync)).toEqual([true, true]);
  await deleteRun(bench.store, second.state.id);

  expect(readdirSync(join(bench.home, 'demos'))).toEqual([]);
  expect(readdirSync(join(bench.home, 'projects'))).toEqual([expect.stringMatching(/^project-/)]);
});

test('a run that is refused before it is recorded keeps no objects', async () => {
  const hidden = { kind: 'command' as const, run: 'sh unseen', hidden: [{ path: 'unseen', text: 'false' }] };
  const plan = { ...filePlan({ T1: {} }), gates: [{ id: 'unseen', statement: 'It holds', check: hidden }] };
  using bench = createBench({ plan, files: { 'plan.yaml': JSON.stringify({ version: 1, ...plan }) } });

  const { stderr } = await bench.cli('run', bench.repo, '--plan', join(bench.repo, 'plan.yaml'), '--yes');

  expect(stderr).toContain('holds hidden checks');
  expect(runsIn(repoOf(bench.home, await inspectProject(bench.repo)))).toEqual([]);
});
