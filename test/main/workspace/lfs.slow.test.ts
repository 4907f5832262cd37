import { expect, test } from 'vitest';
import { applyBranch } from '../../../src/main/workspace/delivery/apply.ts';
import { publishBranch } from '../../../src/main/workspace/delivery/branch.ts';
import { sh } from '../../support/shell.ts';
import { createProject, outputOf, read, resultOf, signal, startRun } from './support.ts';

test('LFS files are filled from local data, stay pointers without it, and new ones reach the user', async () => {
  const folder = createProject();
  sh(
    folder,
    `git lfs install --local; git lfs track '*.bin'
     echo absent > absent.bin; echo large > old.bin; git add -A; git commit -qm Large
     git show HEAD:absent.bin > absent.bin; git add absent.bin
     rm .git/lfs/objects/*/*/"$(sed -n 's/^oid sha256://p' absent.bin)"`,
  );
  const { repo, run, work, workspace } = await startRun(folder);

  const head = await work('cat old.bin old.bin > new.bin');

  await using checker = await workspace.lease('checker', head, { signal });
  expect(await outputOf(checker, 'cat new.bin; head -c 7 absent.bin; git status -s')).toBe('large\nlarge\nversion');
  await publishBranch(repo, `goalpost/${run}`, head);
  await applyBranch(repo, resultOf(run, head));
  expect(sh(folder, 'git show HEAD:new.bin')).toContain('oid sha256:');
  expect(read(folder, 'new.bin')).toBe('large\nlarge\n');
  expect(sh(folder, 'git diff --name-only HEAD~; git status -s')).toBe('new.bin');
});
