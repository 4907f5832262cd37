import type { Sha } from '../../../shared/project.ts';
import { statInside } from '../files.ts';
import { listEntries, SUBMODULE_MODE } from '../git/objects.ts';
import { asFields, fieldsOf, git } from '../git/run.ts';
import { isByProduct } from './by-products.ts';
import { gitOptionsOf } from './fill.ts';
import { layoutOf } from './layout.ts';
import { DEPENDENCIES } from './manifests.ts';
import type { Site } from './site.ts';
import type { Slot } from './slot.ts';

/** The files inside submodules that were changed, removed or added. What a build leaves there does not count. */
export async function findSubmoduleEdits(site: Site, slot: Slot, tree: Sha): Promise<string[]> {
  const [entries, { submodules }] = await Promise.all([listEntries(site.repo, tree), layoutOf(site.repo, tree)]);
  const folders = new Set(submodules.map(({ path }) => path));
  for (const [path, { mode }] of entries) if (mode === SUBMODULE_MODE) folders.add(path);

  const options = gitOptionsOf(site, slot.dir);
  const [changed, added]: [string[], string[]] = [[], []];
  for (const folder of folders) {
    if (!statInside(options.workTree, folder)?.isDirectory()) continue;
    // One that was left empty has no index, so all that is in it is new.
    const listing = await git(
      site.repo,
      ['ls-files', '-ztom', '--exclude-standard'],
      gitOptionsOf(site, slot.dir, folder),
    );
    for (const line of fieldsOf(listing)) {
      const path = `${folder}/${line.slice(2).replace(/\/$/, '')}`;
      if (!line.startsWith('?')) changed.push(path);
      else if (!DEPENDENCIES.test(line.slice(2)) && !isByProduct(slot, path)) added.push(path);
    }
  }
  if (added.length === 0) return changed;
  const query = { ...options, input: asFields(added.map((path) => `./${path}`)), expectedExits: [0, 1] };
  const ignored = new Set(fieldsOf(await git(site.repo, ['check-ignore', '--no-index', '-z', '--stdin'], query)));
  return [...changed, ...added.filter((path) => !ignored.has(`./${path}`))];
}
