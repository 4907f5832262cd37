import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deleteRun } from '../../../src/main/run/delete.ts';
import { createDemoRun } from '../../../src/main/run/demo.ts';
import { runsIn } from '../../../src/main/workspace/git/commit.ts';
import { inspectProject } from '../../../src/main/workspace/project.ts';
import { repoOf } from '../../../src/main/workspace/repo.ts';
import { createBench } from '../../support/bench.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';
import { sh } from '../../support/shell.ts';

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

test.each([
  ['an edit', 'echo mine > mine.txt'],
  ['a commit', 'git -c user.name=Test -c user.email=test@example.com commit -q --allow-empty -m Mine'],
  ['a stash', 'echo mine > mine.txt; git -c user.name=Test -c user.email=test@example.com stash -qu'],
])("a demo's project stays where it holds %s of a person's", async (_, script) => {
  using bench = createBench();
  const { id, project } = (await createDemoRun(bench.store)).state;
  sh(project.folder, script);

  await deleteRun(bench.store, id);

  expect(existsSync(project.folder)).toBe(true);
});

test("a demo's own result goes with its project, and the branch of a person's run there stays", async () => {
  using bench = createBench({ plan: filePlan({ T1: {} }), script: everyWorker(WRITES_ITS_FILE) });
  const [applied, used] = [await createDemoRun(bench.store, { yes: true }), await createDemoRun(bench.store)];
  await bench.drive(applied);
  expect((await bench.cli('apply', applied.state.id)).exitCode).toBe(0);
  const { report } = await bench.run({ folder: used.state.project.folder });

  const said = await bench.cli('delete', applied.state.id);
  for (const run of [used.state.id, report.run]) await deleteRun(bench.store, run);

  expect([existsSync(applied.state.project.folder), said.stdout]).toEqual([
    false,
    expect.not.stringContaining('branch'),
  ]);
  expect(sh(used.state.project.folder, `git ls-tree --name-only ${report.branch}`)).toContain('T1.txt');
});

test('a run that is refused before it is recorded keeps no objects', async () => {
  const hidden = { kind: 'command' as const, run: 'sh unseen', hidden: [{ path: 'unseen', text: 'false' }] };
  const plan = { ...filePlan({ T1: {} }), gates: [{ id: 'unseen', statement: 'It holds', check: hidden }] };
  using bench = createBench({ plan, files: { 'plan.yaml': JSON.stringify({ version: 1, ...plan }) } });

  const { stderr } = await bench.cli('run', bench.repo, '--plan', join(bench.repo, 'plan.yaml'), '--yes');

  expect(stderr).toContain('holds hidden checks');
  expect(runsIn(repoOf(bench.home, await inspectProject(bench.repo)))).toEqual([]);
});
