import { join } from 'node:path';
import type { Sha } from '../../../shared/project.ts';
import { ensureFolder, remove, statInside, statOf } from '../files.ts';
import { stage } from '../git/index-file.ts';
import { noteTree } from '../git/objects.ts';
import { asFields, fieldsOf, git, gitValue } from '../git/run.ts';
import { gitOptionsOf, rootOf } from './fill.ts';
import { DEPENDENCIES } from './manifests.ts';
import type { Site } from './site.ts';
import type { Slot } from './slot.ts';
import { stampOf } from './strays.ts';

/** Whether a new file is there by the doing of `setup` or a sandbox, not of the agent. */
function isByProduct({ dir, extras: { leavings } }: Slot, path: string): boolean {
  const file = join(rootOf(dir), path);
  const stats = statOf(file);
  // A sandbox that was killed leaves empty, read-only files where it had forbidden writing.
  if (!stats || (stats.isFile() && stats.size === 0 && (stats.mode & 0o222) === 0)) return true;
  const stamp = leavings.get(path);
  if (stamp !== undefined && stamp === stampOf(file, stamp)) return true;
  const match = DEPENDENCIES.exec(path);
  return match !== null && leavings.has(path.slice(0, match.index + match[0].length).replace(/\/$/, ''));
}

/** The tree of a slot's files, less the paths in `laid`. It reads only Goalpost's own index, never the checkout's `.git`. */
export async function snapshot(site: Site, slot: Slot, laid: Iterable<string> = []): Promise<Sha> {
  const options = gitOptionsOf(site, slot.dir);
  const excluded = new Set([...slot.extras.placed, ...laid]);
  remove(`${options.index}.lock`);
  ensureFolder(options.workTree);

  const listChanges = async (): Promise<string[]> => {
    const lines = fieldsOf(await git(site.repo, ['ls-files', '-ztom', '--exclude-standard'], options));
    const paths = lines
      .filter(
        (line) =>
          !excluded.has(line.slice(2)) &&
          !(line.startsWith('?') && isByProduct(slot, line.slice(2).replace(/\/$/, ''))),
      )
      .map((line) => line.slice(2));
    // A project generator may have run `git init`, and git would record that folder as a submodule without its files.
    const nested = paths.filter(
      (path) => statInside(options.workTree, path)?.isDirectory() && statOf(join(options.workTree, path, '.git')),
    );
    for (const path of nested) remove(join(options.workTree, path, '.git'));
    return nested.length > 0 ? listChanges() : paths;
  };

  const paths = await listChanges();
  // Git refuses to look behind a link that has taken a folder's place, so those paths go without a look.
  const isGone = (path: string) => {
    const stats = statInside(options.workTree, path);
    return !stats?.isFile() && !stats?.isSymbolicLink();
  };
  const gone = paths.filter(isGone);
  if (gone.length > 0) {
    await git(site.repo, ['update-index', '--force-remove', '-z', '--stdin'], { ...options, input: asFields(gone) });
  }
  if (gone.length < paths.length)
    await stage(
      site.repo,
      paths.filter((path) => !isGone(path)),
      options,
    );
  const tree = await gitValue(site.repo, ['write-tree'], options);
  return noteTree(site.repo, tree, tree);
}
