import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { applyBranch } from '../../../src/main/workspace/delivery/apply.ts';
import { publishBranch } from '../../../src/main/workspace/delivery/branch.ts';
import { changedFiles } from '../../../src/main/workspace/git/diff.ts';
import { listFiles } from '../../../src/main/workspace/git/objects.ts';
import { hasRepository, inspectProject, startRepository } from '../../../src/main/workspace/project.ts';
import { Refusal } from '../../../src/shared/refusal.ts';
import { writeFiles } from '../../support/folder.ts';
import { sh } from '../../support/shell.ts';
import { createBase, createProject, FILES, outputOf, read, resultOf, signal, startRun } from './support.ts';

/** Carries one change from a worker to the user's folder. */
async function deliver(folder: string, script = 'echo new > new.txt') {
  const started = await startRun(folder);
  const { repo, run, work } = started;
  const head = await work(script);
  await publishBranch(repo, `goalpost/${run}`, head);
  const { target } = await applyBranch(repo, resultOf(run, head));
  expect(read(folder, 'new.txt')).toBe('new\n');
  expect(sh(folder, 'git status --porcelain; git fsck --no-dangling')).toBe('');
  return { ...started, head, target };
}

test('a folder that cannot be used is refused with the cause', async () => {
  const folder = createProject();
  mkdirSync(join(folder, 'build'));
  await expect(inspectProject(join(folder, 'missing'))).rejects.toThrow('does not exist');
  await expect(inspectProject(join(folder, 'a.txt'))).rejects.toThrow('not a folder');
  await expect(inspectProject(dirname(folder))).rejects.toThrow('not a git repository');
  await expect(inspectProject(join(folder, 'build'))).rejects.toThrow('ignores');
  await expect(inspectProject(join(folder, '.git'))).rejects.toThrow(Refusal);
  sh(folder, 'git branch goalpost');
  await expect(inspectProject(folder)).rejects.toThrow('git branch -m');
});

test('a plain folder becomes a repository without its secrets and dependencies', async () => {
  const folder = join(createBase(), 'plain');
  writeFiles(folder, { 'a.txt': 'a', '.env': 'x', 'node_modules/x': 'x' });
  expect(await hasRepository(folder)).toBe(false);
  await expect(startRepository(process.env.HOME ?? '')).rejects.toThrow('more than one project');

  await startRepository(folder);

  expect(await hasRepository(folder)).toBe(true);
  expect(sh(folder, 'git ls-tree -r --name-only HEAD')).toBe('a.txt');
});

test('uncommitted work joins the baseline only when asked, and the checkout stays as it was', async () => {
  const folder = createProject();
  sh(folder, 'echo z > a.txt; rm src/b.txt; touch staged loose .env; git add staged; git init -q inner');
  const look = () => sh(folder, 'cksum .git/index; find .git/objects .git/refs -type f | sort');
  const before = look();

  const [plain, full] = [await startRun(folder), await startRun(folder, { includeUncommitted: true })];

  expect(plain.baseline).toBe(plain.repo.project.head);
  expect(plain.repo.project.uncommitted).toEqual(['a.txt', 'src/b.txt', 'staged', 'loose']);
  expect(await listFiles(full.repo, full.baseline)).toEqual(['.gitignore', 'a.txt', 'loose', 'staged']);
  expect(look()).toBe(before);
});

test('no commits and no identity', async () => {
  const folder = join(createBase(), 'empty');
  sh(dirname(folder), 'git init -q -b first empty; : > ~/.gitconfig');

  const { target, repo } = await deliver(folder);

  expect([target, sh(folder, 'git log -1 --format=%an')]).toEqual(['first', 'Goalpost']);
  expect(repo.project.notices.join()).toMatch(/no commits.*no user name/);
});

test('a detached head', async () => {
  const folder = createProject();
  sh(folder, 'git tag v1; git commit -qm Later --allow-empty; git switch -q --detach HEAD~');

  const { target, head } = await deliver(folder, 'test "$(git describe --tags)" = v1; echo new > new.txt');

  expect([target, sh(folder, 'git rev-parse HEAD; git log -1 --format=%s trunk')]).toEqual([
    'the detached head',
    `${head}\nLater`,
  ]);
});

test('a shallow clone', async () => {
  const origin = createProject();
  sh(origin, `git commit -qm Second --allow-empty; git clone -q --depth 1 "${pathToFileURL(origin)}" ../shallow`);

  await deliver(join(origin, '../shallow'), 'test "$(git log --format=%s)" = Second; echo new > new.txt');
});

test('a partial clone is refused until it has the files of its commit', async () => {
  const origin = createProject();
  sh(
    origin,
    `git config uploadpack.allowFilter true; git clone -q --sparse --filter=blob:none "${pathToFileURL(origin)}" ../part`,
  );
  const folder = join(origin, '../part');

  await expect(inspectProject(folder)).rejects.toThrow('git archive HEAD > /dev/null');
  sh(folder, 'git archive HEAD > /dev/null');

  await deliver(folder, 'test -e src/b.txt; echo new > new.txt');
});

test('a subfolder, with spaces and accents in the path, reached through a link', async () => {
  const root = createProject({ ...FILES, 'packs/café app/x': '' }, "l'été dernier");
  writeFiles(root, { 'packs/café app/.env': 'A=1' });
  sh(root, 'ln -s "$PWD/packs/café app" ../link');

  const { repo, baseline, head, workspace } = await deliver(join(root, '../link'));
  workspace.setRecipe({ carry: ['.env'], inputs: [{ path: 'in', text: '!' }], services: [] });

  expect(await changedFiles(repo, baseline, head)).toEqual([{ path: 'packs/café app/new.txt', status: 'added' }]);
  expect(await outputOf(await workspace.lease('checker', head, { signal }), 'cat .env in')).toBe('A=1!');
});

test('a linked worktree', async () => {
  const main = createProject();
  sh(main, 'git worktree add -q -b side ../side');

  expect((await deliver(join(main, '../side'))).target).toBe('side');
  expect(sh(main, 'git status --porcelain; git log --format=%s')).toBe('Start');
});

test('SHA-256 objects', async () => {
  const base = createBase();
  sh(base, 'git init -q --object-format=sha256 p; cd p; git commit -qm Start --allow-empty');

  expect((await deliver(join(base, 'p'), 'git status; echo new > new.txt')).head).toHaveLength(64);
});

test('submodules are filled from local data, and tasks cannot change them', async () => {
  const library = createProject({ 'lib.txt': 'lib\n' }, 'library');
  const folder = createProject(FILES, 'project', dirname(library));
  const add = 'git -c protocol.file.allow=always submodule -q add ../library';
  sh(folder, `${add} deps/lib; ${add} absent; git commit -qm Add; git submodule -q deinit absent; rm -rf ../library`);

  const { repo, baseline, head, workspace } = await deliver(
    folder,
    'echo z > deps/lib/lib.txt; touch deps/lib/x; git init -q absent; git -C absent commit -qm Other --allow-empty; echo new > new.txt',
  );

  expect(await changedFiles(repo, baseline, head)).toEqual([{ path: 'new.txt', status: 'added' }]);
  expect(await outputOf(await workspace.lease('worker', head, { signal }), 'cat deps/lib/*')).toBe('lib');
});

test('two runs at once in one project', async () => {
  const folder = createProject();
  const runs = await Promise.all([startRun(folder), startRun(folder)]);
  const heads = await Promise.all(runs.map(({ work, run }) => work(`touch ${run}`)));
  await Promise.all(runs.map(({ repo, run }, index) => publishBranch(repo, `goalpost/${run}`, heads[index] ?? '')));

  for (const [index, { repo, run }] of runs.entries()) await applyBranch(repo, resultOf(run, heads[index] ?? ''));

  expect(sh(folder, 'git ls-files').split('\n')).toEqual(expect.arrayContaining(runs.map(({ run }) => run)));
});

test('the baseline outlives a rewritten history and a prune', async () => {
  const folder = createProject();
  const { repo, run, work } = await startRun(folder);
  sh(
    folder,
    'git rm -qr src; git commit -q --amend -m Other; git reflog expire --expire=now --all; git gc -q --prune=now',
  );

  await publishBranch(repo, `goalpost/${run}`, await work('cp src/b.txt copy'));

  expect(sh(folder, `git fsck --no-dangling; git show goalpost/${run}:copy`)).toBe('b');
});
