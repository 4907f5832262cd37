import { expect, test, vi } from 'vitest';
import { changedFiles, diffText } from '../../../src/main/workspace/git/diff.ts';
import { listFiles, readFiles, treeOf } from '../../../src/main/workspace/git/objects.ts';
import { overlayTree } from '../../../src/main/workspace/git/overlay.ts';
import { rebaseTree } from '../../../src/main/workspace/git/rebase.ts';
import { gitValue } from '../../../src/main/workspace/git/run.ts';
import { writeFiles } from '../../support/folder.ts';
import { isWindows, sh } from '../../support/shell.ts';
import { createProject, filesIn, startRun } from './support.ts';

test('files, changes and diffs are read with any name and any bytes', async () => {
  const { repo, baseline, work } = await startRun(createProject());
  const odd = isWindows ? 'é [x].bin' : 'é [x]*\n.bin';
  const commit = await work(`rm a.txt; echo c >> src/b.txt; printf '\\0\\n\\377' > '${odd}'; : > empty`);

  expect(await changedFiles(repo, baseline, commit)).toEqual([
    { path: 'a.txt', status: 'deleted' },
    { path: 'empty', status: 'added' },
    { path: 'src/b.txt', status: 'modified' },
    { path: odd, status: 'added' },
  ]);
  expect([...(await readFiles(repo, commit, [odd, 'a.txt', 'empty', 'src', 'src/b.txt']))]).toEqual([
    [odd, Buffer.from([0, 10, 255])],
    ['empty', Buffer.alloc(0)],
    ['src/b.txt', Buffer.from('b\nc\n')],
  ]);
  expect(await diffText(repo, baseline, commit, { paths: ['src/b.txt', '*'], context: 0 })).toMatch(
    /^diff[^@]+@@.*\n\+c\n$/,
  );
  const overlaid = await overlayTree(repo, baseline, commit, ['a.txt', 'empty']);
  expect(await listFiles(repo, overlaid)).toEqual(['.gitignore', 'empty', 'src/b.txt']);
});

test('a rebase carries over the change alone, and names its conflicts', async () => {
  const { repo, baseline, work } = await startRun(createProject());
  const rejected = await work('echo no > rejected');
  const commit = await work('echo mine > a.txt', rejected);
  const [clean, clashing] = [await work('echo x > other'), await work('echo theirs > a.txt')];
  const change = { base: rejected, commit };

  const rebased = await rebaseTree(repo, change, clean);
  expect(rebased.conflicts).toEqual([]);
  expect((await changedFiles(repo, baseline, rebased.tree)).map(({ path }) => path)).toEqual(['a.txt', 'other']);
  const { tree, conflicts } = await rebaseTree(repo, change, clashing);
  expect(conflicts).toEqual(['a.txt']);
  expect(String((await readFiles(repo, tree, ['a.txt'])).get('a.txt'))).toMatch(/^<{7}.*\ntheirs\n={7}\nmine\n>{7}/);
  expect(await rebaseTree(repo, change, rejected)).toEqual({ tree: await treeOf(repo, commit), conflicts: [] });
});

test("the user's hooks, signing, monitor, diff tool and GIT_ variables have no effect", async () => {
  const folder = createProject();
  const user = process.env.HOME?.replaceAll('\\', '/') ?? '';
  const tripwire = `#!/bin/sh\ntouch "${user}/tripped"\necho rewritten > a.txt\nexit 1\n`;
  writeFiles(user, {
    'hooks/pre-commit': tripwire,
    'hooks/reference-transaction': tripwire,
    'hooks/post-index-change': tripwire,
  });
  const program = `${user}/hooks/pre-commit`;
  sh(user, 'chmod +x hooks/*');
  const settings = `[core]\nhooksPath = ${user}/hooks\nfsmonitor = ${program}\nautocrlf = true\n[commit]\ngpgsign = true\n[gpg]\nprogram = ${program}\n[diff]\nexternal = ${program}\n`;
  sh(user, `printf '%s' '${settings}' >> .gitconfig`);
  for (const name of ['GIT_DIR', 'GIT_INDEX_FILE', 'GIT_WORK_TREE', 'GIT_EXTERNAL_DIFF']) vi.stubEnv(name, program);

  const { repo, baseline, work } = await startRun(folder);
  const commit = await work('! grep -q "$(printf \'\\r\')" a.txt || exit 1; echo new > a.txt');

  expect(await diffText(repo, baseline, commit)).toContain('-a\n+new\n');
  expect(await gitValue(repo, ['log', '-1', '--format=%an <%ae> %G?', commit])).toBe('Test <test@example.com> N');
  expect(filesIn(user)).not.toContain('tripped');
  expect(repo.project.notices.join('\n')).toMatch(/hooks \(pre-commit\) will not run[\s\S]*not be signed/);
});

test("the user's hooks and ignore rules are found under `~`, and read however they were saved", async () => {
  const folder = createProject();
  const user = process.env.HOME ?? '';
  writeFiles(user, { 'hooks/commit-msg': '', ignore: '\uFEFF*.swp\r\n' });
  writeFiles(folder, { '.git/info/exclude': '\uFEFFnotes.txt\r\n' });
  sh(folder, "git config core.hooksPath '~/hooks'; git config core.excludesFile '~/ignore'");

  const { repo, baseline, work } = await startRun(folder);

  expect(repo.project.notices.join()).toContain('hooks (commit-msg) will not run');
  expect(await changedFiles(repo, baseline, await work('touch a.swp notes.txt'))).toEqual([]);
});
