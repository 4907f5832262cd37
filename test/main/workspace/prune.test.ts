import { existsSync, globSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { publishBranch } from '../../../src/main/workspace/delivery/branch.ts';
import { commitTree } from '../../../src/main/workspace/git/commit.ts';
import { listFiles } from '../../../src/main/workspace/git/objects.ts';
import { editTree, overlayTree } from '../../../src/main/workspace/git/overlay.ts';
import { gitValue } from '../../../src/main/workspace/git/run.ts';
import { openHandover } from '../../../src/main/workspace/handover.ts';
import { removeRun } from '../../../src/main/workspace/open.ts';
import type { Repo } from '../../../src/main/workspace/types.ts';
import { writeFiles } from '../../support/folder.ts';
import { sh } from '../../support/shell.ts';
import { createProject, recipeOf, signal, startRun } from './support.ts';

const REWRITE = 'git rm -qr src; git commit -q --amend -m Other; git reflog expire --expire=now --all';
const GC = 'git gc -q --prune=now';

const contentsOf = (repo: Repo) => gitValue(repo, ['cat-file', '--batch-all-objects', '--batch']);
const objectFiles = (gitDir: string) => globSync('objects/{??,pack}/*', { cwd: gitDir }).sort();

/** A run at rest, with one commit. */
async function finishRun(folder: string, script: string) {
  const started = await startRun(folder);
  const commit = await started.work(script);
  await started.workspace[Symbol.asyncDispose]();
  return { ...started, commit };
}

test("deleting runs frees their objects and no others, and the last one leaves none, nor a trace in the user's", async () => {
  const folder = createProject();
  const first = await finishRun(folder, 'echo Quartz > first; echo Basalt > both');
  const second = await finishRun(folder, 'echo Gneiss > second; echo Basalt > both');
  const { repo } = first;
  await publishBranch(repo, `goalpost/${second.run}`, second.commit);
  const theirs = objectFiles(join(folder, '.git'));

  await removeRun(repo, first.run);

  expect((await contentsOf(repo)).match(/Quartz|Basalt|Gneiss/g)?.sort()).toEqual(['Basalt', 'Gneiss']);
  expect(await gitValue(repo, ['fsck', '--no-dangling'])).toBe('');

  await removeRun(repo, second.run);

  expect(objectFiles(repo.gitDir)).toEqual([]);
  expect(objectFiles(join(folder, '.git'))).toEqual(theirs);
  expect(sh(folder, `git fsck --no-dangling; git show goalpost/${second.run}:second`)).toBe('Gneiss');
  expect(await listFiles(repo, (await finishRun(folder, 'touch third')).commit)).toContain('third');
});

test('a run under way keeps even the objects that no ref holds, and the space is freed when it rests', async () => {
  const folder = createProject();
  const old = await finishRun(folder, 'echo Quartz > old; echo Basalt > both');
  const { repo, run, baseline, workspace } = await startRun(folder);
  const tree = await overlayTree(repo, baseline, old.commit, ['both']);

  await removeRun(repo, old.run);
  const commit = await commitTree(repo, { run, tree, parent: baseline, message: 'Go on' });
  await workspace[Symbol.asyncDispose]();

  expect(await contentsOf(repo)).not.toContain('Quartz');
  expect(await gitValue(repo, ['show', `${commit}:both`])).toBe('Basalt');
});

test('a run that starts during a deletion waits for it', async () => {
  const folder = createProject();
  const old = await finishRun(folder, 'echo Basalt > both');

  const [, { repo, commit }] = await Promise.all([
    removeRun(old.repo, old.run),
    finishRun(folder, 'echo Basalt > both'),
  ]);

  expect(await gitValue(repo, ['fsck', '--no-dangling'])).toBe('');
  expect(await gitValue(repo, ['show', `${commit}:both`])).toBe('Basalt');
});

test("work that a crash left uncommitted, and a person's checkout, survive another run's deletion", async () => {
  const folder = createProject();
  const old = await finishRun(folder, 'echo Quartz > old; echo Basalt > both');
  const { home, repo, run, baseline, workspace, open } = await startRun(folder);
  const worker = await workspace.lease('worker', baseline, { signal });
  writeFiles(worker.root, { 'half.txt': 'Gneiss' });
  await worker.snapshot();
  await workspace[Symbol.asyncDispose]();
  const commit = await overlayTree(repo, baseline, old.commit, ['both']);
  const handover = await openHandover({ home, run, repo, recipe: recipeOf({}), name: 'T1', commit });
  await handover[Symbol.asyncDispose]();

  await removeRun(repo, old.run);

  expect(await contentsOf(repo)).not.toContain('Quartz');
  expect(sh(handover.root, 'git status --porcelain; git show HEAD:both')).toBe('Basalt');
  expect(await listFiles(repo, (await (await open()).salvage(worker.root))?.tree ?? '')).toContain('half.txt');
});

test.each([
  ['loose', 'true'],
  ['packed', GC],
])("what a run needs of the user's %s objects outlives a deletion and their prune", async (_, before) => {
  const folder = createProject();
  sh(folder, before);
  const [first, second, kept] = [
    await finishRun(folder, 'touch 1'),
    await finishRun(folder, 'touch 2'),
    await finishRun(folder, 'cp src/b.txt copy'),
  ];

  await removeRun(first.repo, first.run);
  sh(folder, `${REWRITE}; ${GC}`);
  await removeRun(second.repo, second.run);
  await publishBranch(kept.repo, `goalpost/${kept.run}`, kept.commit);

  expect(sh(folder, `git fsck --no-dangling; git show goalpost/${kept.run}~:src/b.txt`)).toBe('b');
});

test("the user's packs are shared, not copied, and those that they no longer have are dropped", async () => {
  const folder = createProject();
  sh(folder, GC);
  const kept = await startRun(folder);
  await kept.workspace[Symbol.asyncDispose]();
  sh(folder, `git commit -qm Later --allow-empty; ${GC}`);
  const { repo, run } = await finishRun(folder, 'touch 1');

  await removeRun(repo, run);

  expect(objectFiles(repo.gitDir)).toEqual(objectFiles(join(folder, '.git')).filter((path) => !path.endsWith('.rev')));
});

test("a run is freed though its project is gone, and the project's other run is whole when it comes back", async () => {
  const folder = createProject();
  const [old, kept] = [await finishRun(folder, 'echo Quartz > old'), await finishRun(folder, 'echo Gneiss > new')];
  renameSync(folder, `${folder}-moved`);

  await removeRun(old.repo, old.run);

  expect(existsSync(folder)).toBe(false);
  renameSync(`${folder}-moved`, folder);
  expect(await contentsOf(kept.repo)).not.toContain('Quartz');
  expect(await gitValue(kept.repo, ['fsck', '--no-dangling'])).toBe('');
});

test('where git cannot tell what a run needs, nothing is pruned', async () => {
  const folder = createProject();
  const [old, kept] = [await finishRun(folder, 'touch old'), await finishRun(folder, 'touch new')];
  const { repo } = kept;
  writeFiles(repo.gitDir, { [`refs/goalpost/${kept.run}/lost`]: `${'1'.repeat(40)}\n` });
  const before = objectFiles(repo.gitDir);

  await removeRun(repo, old.run);

  expect(objectFiles(repo.gitDir)).toEqual(before);
});

test('a run whose refs somebody has packed keeps its objects', async () => {
  const folder = createProject();
  const [old, kept] = [await finishRun(folder, 'touch old'), await finishRun(folder, 'echo Gneiss > new')];
  await gitValue(kept.repo, ['pack-refs', '--all']);

  await removeRun(old.repo, old.run);

  expect(await gitValue(kept.repo, ['show', `${kept.commit}:new`])).toBe('Gneiss');
});

test('a process that last listed a tree which has since been pruned can list the next', async () => {
  const folder = createProject();
  const [old, kept] = [await finishRun(folder, 'touch old'), await finishRun(folder, 'touch new')];
  const repo = { ...old.repo };
  await listFiles(repo, old.commit);

  await removeRun(old.repo, old.run);

  const unlisted = await editTree(kept.repo, kept.commit, new Map([['a.txt', undefined]]));
  expect(await listFiles(repo, unlisted)).toEqual(['.gitignore', 'new', 'src/b.txt']);
});
