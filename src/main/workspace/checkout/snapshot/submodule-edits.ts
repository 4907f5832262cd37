import type { Sha } from '../../../../shared/project.ts';
import { statInside } from '../../files.ts';
import { listEntries, SUBMODULE_MODE } from '../../git/objects.ts';
import { asFields, fieldsOf, git } from '../../git/run.ts';
import type { CheckoutContext } from '../context.ts';
import { gitOptionsOf } from '../files/fill.ts';
import { layoutOf } from '../files/layout.ts';
import type { CheckoutFolder } from '../folder.ts';
import { DEPENDENCIES } from '../manifests.ts';
import { isByProduct } from './by-products.ts';

/** The files inside submodules that were changed, removed or added. What a build leaves there does not count. */
export async function findSubmoduleEdits(
  context: CheckoutContext,
  folder: CheckoutFolder,
  tree: Sha,
): Promise<string[]> {
  const [entries, { submodules }] = await Promise.all([listEntries(context.repo, tree), layoutOf(context.repo, tree)]);
  const folders = new Set(submodules.map(({ path }) => path));
  for (const [path, { mode }] of entries) if (mode === SUBMODULE_MODE) folders.add(path);

  const options = gitOptionsOf(context, folder.dir);
  const [changed, added]: [string[], string[]] = [[], []];
  for (const submodule of folders) {
    if (!statInside(options.workTree, submodule)?.isDirectory()) continue;
    // One that was left empty has no index, so all that is in it is new.
    const listing = await git(
      context.repo,
      ['ls-files', '-ztom', '--exclude-standard'],
      gitOptionsOf(context, folder.dir, submodule),
    );
    for (const line of fieldsOf(listing)) {
      const path = `${submodule}/${line.slice(2).replace(/\/$/, '')}`;
      if (!line.startsWith('?')) changed.push(path);
      else if (!DEPENDENCIES.test(line.slice(2)) && !isByProduct(folder, path)) added.push(path);
    }
  }
  if (added.length === 0) return changed;
  const query = { ...options, input: asFields(added.map((path) => `./${path}`)), expectedExits: [0, 1] };
  const ignored = new Set(fieldsOf(await git(context.repo, ['check-ignore', '--no-index', '-z', '--stdin'], query)));
  return [...changed, ...added.filter((path) => !ignored.has(`./${path}`))];
}
