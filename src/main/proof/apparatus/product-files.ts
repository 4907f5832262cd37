import { findReferences } from './references.ts';
import { below, openSources, textOf } from './sources.ts';
import { holdsTests, isCode, isDoubtfulTest, isTestPath, SOURCE_FOLDER } from './test-paths.ts';
import type { Tree } from './types.ts';

const MAX_IMPORTERS = 3000;

const mayBeProduct = (path: string) =>
  /(^|\/)fixtures\//.test(path)
    ? !isTestPath(path.replace('fixtures/', ''))
    : SOURCE_FOLDER.test(path.replace(/(^|\/)_*tests?_*\/.*/, '')) &&
      !/\.(test|spec)\.|_test\.go$|src\/test\/(java|kotlin)/.test(path);

/** Of some files that are named like tests, those that belong to the product after all: an exam app has `src/tests/` too. */
export async function findProductFiles(tree: Tree, texts: Map<string, string>, subfolder: string): Promise<string[]> {
  const withoutTests = [...texts].filter(([, text]) => !holdsTests(text)).map(([path]) => path);
  const misnamed = withoutTests.filter(isDoubtfulTest);
  const unsure = withoutTests.filter((path) => !isDoubtfulTest(path) && mayBeProduct(below(subfolder, path)));
  return [...misnamed, ...(await findImported(tree, unsure, subfolder))];
}

/** Of some files, those that the product's code loads. `by` narrows which code is asked, and `find` what counts as loading. */
export async function findImported(
  tree: Tree,
  paths: string[],
  subfolder: string,
  { by = (_: string): boolean => true, find = findReferences } = {},
): Promise<string[]> {
  if (paths.length === 0) return [];
  const product = tree.files.filter(
    (path) => isCode(path) && !isTestPath(path) && !/\.config\.|rc\.\w+$/.test(path) && by(path),
  );
  const stems = paths.map((path) => path.replace(/(\/(index|__init__))?\.\w+$/, '').replace(/.*\//, ''));
  const sources = openSources(tree);
  const imported = [...(await tree.read(product.slice(0, MAX_IMPORTERS)))].flatMap(([path, bytes]) => {
    const text = textOf(bytes) ?? '';
    return stems.some((stem) => text.includes(stem)) && !holdsTests(text) ? find(path, text, subfolder, sources) : [];
  });
  return paths.filter((path) => imported.includes(path));
}
