import { chmodSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changedFiles } from '../../../src/main/workspace/git/diff.ts';
import { listEntries, readFiles } from '../../../src/main/workspace/git/objects.ts';
import { treeChanges } from '../../../src/main/workspace/git/tree-changes.ts';
import { inspectProject } from '../../../src/main/workspace/project.ts';
import { openRepo } from '../../../src/main/workspace/repo.ts';
import { createBench, writeFiles } from '../../support/bench.ts';

test('a listing that is derived from another is the one that git gives, also for objects newer than the process that reads them', async () => {
  using bench = createBench({ files: { 'a.txt': 'a', 'becomes/a-file': 'b', 'run.sh': 'c', 'z.txt': 'z' } });
  const repo = await openRepo(bench.home, await inspectProject(bench.repo));
  const first = bench.git('rev-parse', 'HEAD');
  await readFiles(repo, first, ['a.txt']);

  for (const path of ['becomes', 'z.txt']) rmSync(join(bench.repo, path), { recursive: true });
  const large = 'line\n'.repeat(100_000);
  writeFiles(bench.repo, { becomes: large, 'é with space.txt': '', 'a.txt': 'changed' });
  chmodSync(join(bench.repo, 'run.sh'), 0o755);
  symlinkSync('a.txt', join(bench.repo, 'link'));
  bench.git('add', '--all');
  bench.git('commit', '--message=Change');
  const second = bench.git('rev-parse', 'HEAD');

  const listed = [...(await listEntries(repo, second))].map(([path, { mode, sha }]) => `${mode} blob ${sha}\t${path}`);
  expect(listed.join('\n')).toBe(bench.git('-c', 'core.quotePath=false', 'ls-tree', '-r', second));
  expect((await readFiles(repo, second, ['becomes', 'é with space.txt'])).values().map(String).toArray()).toEqual([
    large,
    '',
  ]);
  expect(await changedFiles(repo, first, second)).toContainEqual({ path: 'becomes/a-file', status: 'deleted' });
  await expect(treeChanges(repo, bench.git('rev-parse', 'HEAD^{tree}'), '1'.repeat(40))).rejects.toThrow();
});
