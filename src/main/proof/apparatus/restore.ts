import { kindOf } from './classify.ts';
import { matchGlobsIn, matchPaths } from './globs.ts';
import { mergeRecipe, type SourceChanges } from './partial/recipe.ts';
import { restorePart } from './partial/restore-part.ts';
import { findProductFiles } from './product-files.ts';
import { isShellScript } from './shell-scripts.ts';
import { openSources, textOf } from './sources.ts';
import type { Apparatus, LaidFile, TreeChange } from './types.ts';

/**
 * The files to lay over the new tree so that the old apparatus measures it, with additions removed. Empty where the change
 * leaves the apparatus alone, and then usually without a read. Paths in `keep` stay as they are in the new tree.
 */
export async function restoreApparatus(
  apparatus: Apparatus,
  change: TreeChange,
  keep: readonly string[] = [],
): Promise<LaidFile[]> {
  const touched = change.changed.filter((path) => kindOf(apparatus, path) && !keep.includes(path));
  if (touched.length === 0) return [];
  const [before, after] = await Promise.all([change.before.read(touched), change.after.read(touched)]);

  const { subfolder } = apparatus;
  const [isNamed, isDeclared] = [
    matchPaths([...apparatus.scripts, ...apparatus.tests]),
    matchGlobsIn(subfolder, apparatus.globs),
  ];
  const byName = touched.filter(
    (path) => /test|support/.test(kindOf(apparatus, path) ?? '') && !isNamed(path) && !isDeclared(path),
  );
  const textsIn = (files: typeof before, paths: string[]) =>
    new Map(paths.map((path) => [path, textOf(files.get(path)) ?? '']));
  // The old tree decides for old files, or a change could free a test by importing it.
  const product = [
    ...(await findProductFiles(
      change.before,
      textsIn(
        before,
        byName.filter((path) => before.has(path)),
      ),
      subfolder,
    )),
    ...(await findProductFiles(
      change.after,
      textsIn(
        after,
        byName.filter((path) => !before.has(path)),
      ),
      subfolder,
    )),
  ];

  const laid: LaidFile[] = [];
  for (const path of touched.filter((candidate) => !product.includes(candidate))) {
    const [old, now] = [before.get(path), after.get(path)];
    const kind = kindOf(apparatus, path);
    if (apparatus.scripts.includes(path) && old && now && isShellScript(path, textOf(old))) {
      // Like a recipe, it may have to list a new source file.
      const [was = '', is = ''] = [textOf(old), textOf(now)];
      const merged = mergeRecipe(was, is, findSourceChanges(apparatus, change));
      if (merged !== is) laid.push({ path, content: merged === was ? old : merged });
    } else if (kind !== 'partial') laid.push({ path, content: old ?? null, isLink: change.before.isLink?.(path) });
    else if (now) {
      const versions = { path, before: textOf(old) ?? '', after: textOf(now) ?? '' };
      const content = await restorePart(apparatus, versions, findSourceChanges(apparatus, change));
      if (content !== undefined) laid.push({ path, content });
    } else if (old && (Object.hasOwn(apparatus.recipes, path) || /\.(cfg|ini)$|config/.test(path)))
      laid.push({ path, content: old });
  }
  return laid;
}

function findSourceChanges(apparatus: Apparatus, { before, after, changed }: TreeChange): SourceChanges {
  const [old, now] = [openSources(before), openSources(after)];
  const product = changed.filter((file) => !kindOf(apparatus, file));
  return {
    added: product.filter((file) => !old.has(file)),
    removed: product.filter((file) => !now.has(file)),
    present: product.filter(now.has),
  };
}
