// These hold on any file system. One that ignores case, as on macOS and Windows, is what puts them to the test.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyBranch } from '../../../src/main/workspace/delivery/apply.ts';
import { changedFiles } from '../../../src/main/workspace/git/diff.ts';
import { listFiles } from '../../../src/main/workspace/git/objects.ts';
import { sh } from '../../support/shell.ts';
import { createProject, filesIn, read, resultOf, signal, startRun } from './support.ts';

test('a file or folder that is renamed in case alone is committed, checked and applied under its new name', async () => {
  const { folder, repo, run, baseline, workspace, work } = await startRun(createProject());
  const names = ['.gitignore', 'A.txt', 'Src/b.txt', 'Src/c.txt'];
  await using checker = await workspace.lease('checker', baseline, { signal });

  const commit = await work('mv a.txt t; mv t A.txt; echo z > A.txt; mv src t; mv t Src; touch Src/c.txt');
  await checker.reset(commit, signal);
  await applyBranch(repo, resultOf(run, commit));

  expect(await listFiles(repo, commit)).toEqual(names);
  expect(filesIn(checker.root)).toEqual(names);
  expect(readdirSync(folder)).toContain('A.txt');
  expect([read(folder, 'A.txt'), sh(folder, 'git status --porcelain')]).toEqual(['z\n', '']);
});

test("two folders whose names differ in case alone are no change of the worker's", async () => {
  const folder = createProject();
  const add = 'git -c core.ignorecase=false update-index --add --cacheinfo 100644,$(git rev-parse :a.txt),Src/c.txt';
  sh(folder, `${add}; git commit -qm Clash; git reset -q --hard`);
  const { repo, baseline, work } = await startRun(folder);

  expect(await changedFiles(repo, baseline, await work('echo z > a.txt'))).toEqual([
    { path: 'a.txt', status: 'modified' },
  ]);
});
