import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyBranch } from '../../../src/main/workspace/delivery/apply.ts';
import { publishBranch } from '../../../src/main/workspace/delivery/branch.ts';
import { pushBranch } from '../../../src/main/workspace/delivery/remote.ts';
import { Refusal } from '../../../src/shared/refusal.ts';
import { writeFiles } from '../../support/folder.ts';
import { sh } from '../../support/shell.ts';
import { createBase, createProject, read, resultOf, startRun } from './support.ts';

const look = (folder: string) =>
  sh(folder, 'git rev-parse HEAD; git ls-files -s; git status --porcelain --ignored; cat a.txt; ls .git');

test('the branch moves forward, past a stale lock, and never from under the user', async () => {
  const { folder, repo, run, baseline, work } = await startRun(createProject());
  const branch = `goalpost/${run}`;
  const first = await work('touch 1');
  const [second, other] = [await work('touch 2', first), await work('touch 3')];
  writeFiles(folder, { [`.git/refs/heads/${branch}.lock`]: '' });

  await publishBranch(repo, `goalpost/${run}`, first, baseline);
  await publishBranch(repo, `goalpost/${run}`, first, baseline);
  await publishBranch(repo, `goalpost/${run}`, other, first);
  await publishBranch(repo, `goalpost/${run}`, first, other);
  sh(folder, `git switch -q ${branch}`);
  await publishBranch(repo, `goalpost/${run}`, first, other);
  await expect(publishBranch(repo, `goalpost/${run}`, second, first)).rejects.toThrow(/checked out/);
  sh(folder, 'git commit -qm Mine --allow-empty; git switch -q trunk');
  await expect(publishBranch(repo, `goalpost/${run}`, second, first)).rejects.toThrow(Refusal);

  expect(sh(folder, `git log --format=%s ${branch}`)).toBe('Mine\nDo the work\nStart');
});

test('apply keeps newer commits and local edits, staged or not, and can be repeated', async () => {
  const { folder, repo, run, work } = await startRun(createProject());
  const head = await work('echo done > a.txt');
  sh(
    folder,
    'touch later; git add later; git commit -qm Later; echo edit >> src/b.txt; touch staged loose; git add staged',
  );

  await applyBranch(repo, resultOf(run, head));
  await applyBranch(repo, resultOf(run, head));

  expect(sh(folder, 'cat a.txt; git status --porcelain')).toBe('done\n M src/b.txt\nA  staged\n?? loose');
  expect(sh(folder, 'git log --first-parent --format=%s; git fsck --no-dangling')).toBe(
    `Merge branch 'goalpost/${run}'\nLater\nStart`,
  );
});

test('apply changes nothing where work could be lost or git is busy', async () => {
  const { folder, repo, run, work, baseline } = await startRun(createProject());
  const head = await work('echo done > a.txt; : > .gitignore; mkdir build; touch new.txt build/out');
  const obstacles = {
    'echo mine > a.txt': /uncommitted work in a.txt/,
    'echo mine > a.txt; git add a.txt; echo a > a.txt': /uncommitted work in a.txt/,
    'echo mine > new.txt': /uncommitted work in new.txt/,
    'mkdir build; echo mine > build/out': /uncommitted work in build\/out/,
    'echo mine > build': /uncommitted work in build\/out/,
    'echo mine > a.txt; git commit -qam Mine': /conflicts with trunk in a.txt/,
    'git rev-parse HEAD > .git/MERGE_HEAD': /in the middle/,
    'touch .git/index.lock': /index.lock exists/,
    'touch .git/refs/heads/trunk.lock': /trunk.lock/,
  };
  for (const [obstacle, reason] of Object.entries(obstacles)) {
    sh(folder, `rm -f .git/index.lock; git reset -q --hard ${baseline}; git clean -qfdx; ${obstacle}`);
    const before = look(folder);
    await expect(applyBranch(repo, resultOf(run, head)), obstacle).rejects.toThrow(reason);
    expect(look(folder), obstacle).toBe(before);
  }
});

test('apply puts the files back when git fails part of the way', async () => {
  const { folder, repo, run, work } = await startRun(createProject());
  const head = await work('echo done > a.txt; mkdir n; touch n/new; echo z > z.bad; rm src/b.txt');
  writeFiles(folder, { '.git/info/attributes': '*.bad filter=broken' });
  sh(folder, 'git config filter.broken.smudge false; git config filter.broken.required true');
  const before = look(folder);

  await expect(applyBranch(repo, resultOf(run, head))).rejects.toThrow(Refusal);

  expect(look(folder)).toBe(before);
});

test.each([
  ['are still there', ''],
  ['were committed since', 'git add -A; git commit -qm Mine'],
])('apply goes on from uncommitted files of the baseline that %s', async (_, since) => {
  const folder = createProject();
  sh(folder, 'echo draft > a.txt; echo note > note; rm src/b.txt');
  const { repo, run, work, baseline } = await startRun(folder, { includeUncommitted: true });
  const head = await work('echo final > a.txt');
  sh(folder, since);

  await applyBranch(repo, resultOf(run, head, baseline));

  expect(sh(folder, 'cat a.txt note; git status --porcelain; git fsck --no-dangling')).toBe('final\nnote');
});

test('apply in a project with files but no commits refuses only over a later edit', async () => {
  const folder = join(createBase(), 'new');
  writeFiles(folder, { 'a.txt': 'draft\n' });
  sh(folder, 'git init -q');
  const { repo, run, work, baseline } = await startRun(folder, { includeUncommitted: true });
  const head = await work('echo final > a.txt');

  writeFiles(folder, { 'a.txt': 'later\n' });
  await expect(applyBranch(repo, resultOf(run, head, baseline))).rejects.toThrow('uncommitted work in a.txt');
  writeFiles(folder, { 'a.txt': 'draft\n' });
  await applyBranch(repo, resultOf(run, head, baseline));

  expect([read(folder, 'a.txt'), sh(folder, 'git status --porcelain')]).toEqual(['final\n', '']);
});

test('only push reaches a remote, and it sends the one branch', async () => {
  const { folder, repo, run, work } = await startRun(createProject());
  const remote = join(folder, '../remote.git');
  sh(folder, 'git init -q --bare ../remote.git');
  const head = await work(`touch x; if git push '${remote}' HEAD:refs/heads/agent; then exit 1; fi`);
  await publishBranch(repo, `goalpost/${run}`, head);
  await expect(pushBranch(repo, `goalpost/${run}`, head)).rejects.toThrow('no remote');
  sh(folder, 'git remote add upstream ../remote.git; git tag -am v1 v1; git config push.followTags true');

  expect(await pushBranch(repo, `goalpost/${run}`, head)).toEqual({ target: `upstream/goalpost/${run}` });

  expect(sh(remote, 'git show-ref')).toBe(`${head} refs/heads/goalpost/${run}`);
});
