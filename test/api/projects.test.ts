import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { openEngine } from '../../src/main/api/engine.ts';
import { appRouter } from '../../src/main/api/router.ts';
import { createBench } from '../support/bench.ts';
import { filePlan } from '../support/plans.ts';

const plan = { version: 1, ...filePlan({ A: {} }, { goal: 'Café' }) };
const bench = createBench({
  files: {
    'app/index.js': 'export {};\n',
    'app/TODO.md': '- [ ] Tidy up\n',
    'own/plan.yaml': `\uFEFF${stringify(plan).replaceAll('\n', '\r\n')}`,
    'own/plan.json': JSON.stringify(plan),
    'own/done.md': '- [x] Finished\n',
    'own/picture.png': '',
    'specs/001-cart/tasks.md': '# Tasks: Cart\n\n- [ ] T001 Add the cart\n',
    '.hidden/file': '',
  },
});
const engine = openEngine(bench.home);
const { projects, plans } = appRouter.createCaller(engine);
const at = (path: string) => join(bench.repo, path);

afterAll(async () => {
  await engine[Symbol.asyncDispose]();
  bench[Symbol.dispose]();
});

test.each(['own/plan.yaml', 'own/plan.json'])('%s is a Goalpost plan for the repository around it', async (path) => {
  expect(await projects.open({ path: at(path) })).toMatchObject({
    isPlan: true,
    folder: bench.repo,
    plans: [{ kind: 'file', goal: 'Café', tasks: ['Build A'] }],
  });
});

test('a subfolder with code is a project, and one with only a plan is that plan', async () => {
  expect(await projects.open({ path: at('app') })).toMatchObject({
    isPlan: false,
    folder: at('app'),
    plans: [{ tasks: ['Tidy up'] }],
  });
  expect(await projects.open({ path: at('specs/001-cart') })).toMatchObject({
    isPlan: true,
    folder: bench.repo,
    plans: [{ kind: 'import', format: 'spec-kit' }],
  });
});

test('a file with no open work, or with no plan, is refused', async () => {
  await expect(projects.open({ path: at('own/done.md') })).rejects.toThrow('Nothing is open');
  await expect(projects.open({ path: at('app/index.js') })).rejects.toThrow('holds no plan');
});

test('browsing lists folders, completes a half-typed name, and shows plans only when asked', async () => {
  symlinkSync(at('nowhere'), at('dangling'));
  const names = async (path: string, files = false) =>
    (await projects.browse({ path: at(path), files })).entries.map(({ name }) => name);

  expect(await names('')).toEqual(['..', 'app', 'own', 'specs']);
  expect(await names('Sp')).toEqual(['..', 'specs']);
  expect(await names('own', true)).toEqual(['..', 'done.md', 'plan.json', 'plan.yaml']);
  await expect(names('nowhere/deeper')).rejects.toThrow(`There is no folder ${at('nowhere')}`);
});

test("the picker is the desktop's", async () => {
  await expect(projects.pick({ kind: 'folder' })).rejects.toThrow('Only the desktop app');
  const unused = () => Promise.reject(new Error('Not needed here.'));
  const host = { pick: async (kind: string) => `picked ${kind}`, openPath: unused, saveFile: unused };
  expect(await appRouter.createCaller({ ...engine, host }).projects.pick({ kind: 'file' })).toBe('picked file');
});

test('an attachment is text however it was saved, and its name cannot leave the checkout', async () => {
  const base64 = Buffer.from('\uFEFFCafé\r\n').toString('base64');
  expect(await plans.attachment({ path: 'a.md', base64 })).toEqual({ path: 'a.md', text: 'Café\n' });
  await expect(plans.attachment({ path: '../a.md', base64 })).rejects.toThrow('inside the project');
});
