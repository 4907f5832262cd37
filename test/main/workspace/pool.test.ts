import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runPaths } from '../../../src/main/store/paths.ts';
import { listFiles, treeOf } from '../../../src/main/workspace/git/objects.ts';
import { gitValue } from '../../../src/main/workspace/git/run.ts';
import { openHandover } from '../../../src/main/workspace/handover.ts';
import { removeCheckouts, removeRun } from '../../../src/main/workspace/open.ts';
import { writeFiles } from '../../support/folder.ts';
import { sh } from '../../support/shell.ts';
import { createProject, FILES, filesIn, outputOf, read, recipeOf, signal, startRun } from './support.ts';

const TRACKED = Object.keys(FILES);
/** Counts its runs in the home folder. */
const INSTALL = 'echo >> ~/installs; mkdir node_modules; echo good > node_modules/dep';
const installs = () => read(process.env.HOME ?? '', 'installs').length;

test('a reset leaves exactly the tree, and follows no link', async () => {
  const { workspace, baseline, folder, repo } = await startRun(createProject());
  await using checker = await workspace.lease('checker', baseline, { signal });
  await outputOf(
    checker,
    `echo z > a.txt; mkdir -p build/locked empty; touch build/locked/x "$(printf 'bad\\377')"; chmod 0 build/locked
     git init -q nested; git init -q src; mkfifo pipe; (cd '${dirname(folder)}' && ln -s "$PWD/project" "$OLDPWD/link"); git commit -qam moved`,
  );

  await checker.reset(await treeOf(repo, baseline), signal);

  expect(filesIn(checker.root)).toEqual(TRACKED);
  expect(await outputOf(checker, 'cat a.txt; ls; git status --porcelain')).toBe('a\na.txt\nsrc');
  expect(filesIn(folder)).toEqual(TRACKED);
});

test('setup runs again when a manifest or its own script changes, or when what it left was touched', async () => {
  const { workspace, baseline, work } = await startRun(createProject({ ...FILES, 'install.sh': INSTALL }));
  const commits = [
    await work('echo z > a.txt'),
    await work('echo {} > src/package.json'),
    await work('echo >> install.sh'),
  ];
  workspace.setRecipe(recipeOf({ setup: 'sh ./install.sh' }));
  await using checker = await workspace.lease('checker', baseline, { signal });
  const after = async (command: string, commit = baseline) => {
    await outputOf(checker, command);
    await checker.reset(commit, signal);
    expect(sh(checker.root, 'ls node_modules; cat node_modules/dep')).toBe('dep\ngood');
    return installs();
  };

  expect(await after('touch node_modules/added', commits[0])).toBe(1);
  expect(await after('cp -p node_modules/dep t; echo evil > node_modules/dep; touch -r t node_modules/dep')).toBe(2);
  expect(await after('rm node_modules/dep')).toBe(3);
  expect(await after('', commits[1])).toBe(4);
  expect(await after('')).toBe(5);
  expect(await after('', commits[2])).toBe(6);
});

test('a checker never sees what setup built from other code', async () => {
  const { workspace, baseline, work } = await startRun(createProject(), { setup: 'mkdir build; cp a.txt build' });
  const commit = await work('echo z > a.txt');
  await using checker = await workspace.lease('checker', baseline, { signal });

  await checker.reset(commit, signal);

  expect(read(checker.root, 'build/a.txt')).toBe('z\n');
});

test('a failed setup is reported with its output, and tried again', async () => {
  const { workspace, baseline } = await startRun(createProject(), { setup: 'echo no network; test -e ~/online' });
  await using checker = await workspace.lease('checker', baseline, { signal });
  expect(checker.setupFailure).toMatchObject({ exitCode: 1, output: 'no network\n' });

  writeFiles(process.env.HOME ?? '', { online: '' });
  await checker.reset(baseline, signal);

  expect(checker.setupFailure).toBeUndefined();
});

test('carried files are copies that each reset restores, and readers get the inputs alone', async () => {
  const folder = createProject();
  writeFiles(folder, { 'build/real': 'A=1\n', 'build/deep/key': 'k' });
  sh(folder, 'ln -s build/real .env');
  const inputs = [{ path: 'logo.png', base64: 'aGk=' }];
  const { workspace, baseline } = await startRun(folder, {
    carry: ['.env', 'build/deep', 'none'],
    inputs,
    setup: INSTALL,
  });
  await using checker = await workspace.lease('checker', baseline, { signal });
  await using reader = await workspace.lease('reader', baseline, { signal });

  await outputOf(checker, 'echo B=2 >> .env; echo > logo.png');
  await checker.reset(baseline, signal);

  expect(await outputOf(checker, 'cat .env build/deep/key logo.png')).toBe('A=1\nkhi');
  expect(read(folder, '.env')).toBe('A=1\n');
  expect(filesIn(reader.root)).toEqual([...TRACKED, 'logo.png'].sort());
});

test('uses share no checkout, a warm one is taken, and a fresh one has never been used', async () => {
  const { workspace, baseline, work } = await startRun(createProject(), { setup: INSTALL });
  const commit = await work('echo z > a.txt');
  workspace.warm('fresh', commit, 1);
  workspace.warm('checker', baseline, 2);
  const lease = (treeish: string, fresh = false) => workspace.lease('checker', treeish, { signal, fresh });
  const [first, second] = await Promise.all([lease(baseline), lease(commit)]);
  await Promise.all([first, second].map((checkout) => checkout[Symbol.asyncDispose]()));

  const [again, fresh, fresher] = [await lease(commit), await lease(commit, true), await lease(commit, true)];
  const worker = await workspace.lease('worker', commit, { signal });

  expect(again.root).toBe(second.root);
  expect(new Set([first, second, fresh, fresher].map(({ root }) => root)).size).toBe(4);
  expect(dirname(dirname(worker.root))).not.toBe(dirname(dirname(first.root)));
  expect(installs()).toBe(5);
});

test('the next owner salvages work in progress, and heals the pool without installing again', async () => {
  const { workspace, baseline, open, repo } = await startRun(createProject(), { setup: INSTALL });
  const worker = await workspace.lease('worker', baseline, { signal });
  const reader = await workspace.lease('reader', baseline, { signal });
  sh(worker.root, 'echo half > half.txt; touch ../index.lock');
  sh(reader.root, 'echo torn > ../index; : > ../extras.json');

  const next = await open();

  expect(await listFiles(repo, (await next.salvage(worker.root))?.tree ?? '')).toContain('half.txt');
  expect(await next.salvage(repo.project.root)).toBeUndefined();
  const [again, healed] = [
    await next.lease('worker', baseline, { signal }),
    await next.lease('reader', baseline, { signal }),
  ];
  expect([again.root, healed.root]).toEqual([worker.root, reader.root]);
  expect(filesIn(again.root)).toEqual([...TRACKED, 'node_modules/dep'].sort());
  expect(filesIn(healed.root)).toEqual(TRACKED);
  expect(installs()).toBe(1);
});

test("a person's checkout keeps their edits, and clean-up takes only what the run made", async () => {
  const { workspace, baseline, work, home, run, repo, folder } = await startRun(createProject());
  const commit = await work(`ln -s '${folder}' link`);
  const handOver = async (commit: string) => {
    await using checkout = await openHandover({ home, run, repo, recipe: recipeOf({}), name: '../T1', commit });
    return { root: checkout.root, ...(await checkout.snapshot()) };
  };
  const { root } = await handOver(await treeOf(repo, baseline));
  writeFiles(root, { 'mine.txt': 'by hand' });
  await workspace[Symbol.asyncDispose]();
  await removeCheckouts(home, run);

  expect(existsSync(runPaths(home, run).checkouts)).toBe(false);
  expect(await listFiles(repo, (await handOver(await treeOf(repo, baseline))).tree)).toContain('mine.txt');
  await handOver(commit);
  expect(existsSync(join(root, 'mine.txt'))).toBe(false);
  expect(await gitValue(repo, ['log', '--all', '--format=%s', '--', 'mine.txt'])).toContain('made by hand');

  await removeRun(repo, run);
  expect(existsSync(runPaths(home, run).root)).toBe(false);
  expect(await gitValue(repo, ['for-each-ref'])).toBe('');
  expect(filesIn(folder)).toEqual(TRACKED);
});
