import { join } from 'node:path';
import { ensureFolder, ignoresCase, remove, statInside, statOf } from '../files.ts';
import { stage, unstage } from '../git/index-file.ts';
import { noteTree } from '../git/objects.ts';
import { fieldsOf, git, gitValue } from '../git/run.ts';
import type { Snapshot } from '../types.ts';
import { isByProduct } from './by-products.ts';
import { gitOptionsOf } from './fill.ts';
import { stageRespelled } from './respelled.ts';
import { redact } from './secrets.ts';
import type { Site } from './site.ts';
import type { Slot } from './slot.ts';
import { findSubmoduleEdits } from './submodule-edits.ts';

/** Git refuses the names that some file system takes for `.git`. */
const RESERVED_NAME = /(^|\/)(\.git|git~1)[. ]*(\/|$)/i;

/** The tree of a slot's files, less the paths in `laid`. It reads only Goalpost's own index, never the checkout's `.git`. */
export async function snapshot(site: Site, slot: Slot, laid: Iterable<string> = []): Promise<Snapshot> {
  const options = gitOptionsOf(site, slot.dir);
  const excluded = new Set([...slot.extras.placed, ...laid]);
  remove(`${options.index}.lock`);
  ensureFolder(options.workTree);

  const misnamed = new Set<string>();
  const isMisnamed = (path: string) =>
    RESERVED_NAME.test(path) || (path.includes('\uFFFD') && !statOf(join(options.workTree, path)));

  const listChanges = async (): Promise<string[]> => {
    const lines = fieldsOf(await git(site.repo, ['ls-files', '-ztom', '--exclude-standard'], options));
    for (const line of lines) if (isMisnamed(line.slice(2))) misnamed.add(line.slice(2));
    const paths = lines
      .filter(
        (line) =>
          !misnamed.has(line.slice(2)) &&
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

  if (ignoresCase(options.index)) await stageRespelled(site.repo, options, excluded);
  const paths = await listChanges();
  // Git refuses to look behind a link that has taken a folder's place, so those paths go without a look.
  const isGone = (path: string) => {
    const stats = statInside(options.workTree, path);
    return !stats?.isFile() && !stats?.isSymbolicLink();
  };
  const { gone = [], present = [] } = Object.groupBy(paths, (path) => (isGone(path) ? 'gone' : 'present'));
  if (gone.length > 0) await unstage(site.repo, gone, options);
  if (present.length > 0) await stage(site.repo, present, options);
  const tree = await gitValue(site.repo, ['write-tree'], options);
  noteTree(site.repo, tree, tree);
  const leftOut = [...misnamed, ...(await findSubmoduleEdits(site, slot, tree))];
  return { tree, leftOut: leftOut.map((path) => redact(site.supplies.secrets, path)) };
}
