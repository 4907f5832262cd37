import type { Described } from './leaves.ts';
import { below, MEASURING_NAME, PRODUCT_FOLDER } from './scripts.ts';
import { folderOf, isWithin, resolvePath } from './sources.ts';
import { holdsTests, isCode, isDoubtfulTest, isTestFile, isTestPath, SOURCE_FOLDER } from './test-paths.ts';
import type { Role, Sources } from './types.ts';

const BENCH_FOLDERS = ['bench', 'benches', 'benchmark', 'benchmarks', 'perf'];
const TAKES_SOURCE_FILES = /^(related|--findRelatedTests|--doctest-modules)$/;

/** Runners are handed the product too: as a folder to search, a file to cover, or a Go package. */
async function namesTests(path: string, { tool, cwd, args }: Described, sources: Sources): Promise<boolean> {
  if (tool?.name === 'go test' || args.some((arg) => TAKES_SOURCE_FILES.test(arg))) return false;
  const local = below(cwd, path);
  if (isCode(path) || /[*{].*\.[\w{},]+$/.test(path)) {
    const text = await sources.text(path);
    return !PRODUCT_FOLDER.test(local) || (text === undefined ? MEASURING_NAME.test(local) : holdsTests(text));
  }
  if (path === cwd || SOURCE_FOLDER.test(local)) return false;
  return MEASURING_NAME.test(local) || (tool?.operands === 'everything' && !/^(packages|\*)/.test(local));
}

/** Paths and globs of tests that the naming conventions alone would miss. */
export async function findUnconventionalTests(
  leaves: Described[],
  role: Role,
  subfolder: string,
  sources: Sources,
): Promise<string[]> {
  const named: string[] = [];
  for (const leaf of leaves) for (const path of leaf.named) if (await namesTests(path, leaf, sources)) named.push(path);
  // Inside the source, a folder called `test` is one of tests only if it holds some.
  const nested = sources.files
    .filter((path) => /\/(test|spec|e2e)\/[^/]+$/.test(path) && isWithin(subfolder, path))
    .filter((path) => isTestFile(path) && !isDoubtfulTest(path))
    .map(folderOf)
    .filter((folder) => !isTestPath(`${folder}/x`));
  const benches = role === 'metric' ? BENCH_FOLDERS.map((name) => resolvePath(subfolder, name)) : [];
  return [...new Set([...named, ...nested, ...benches])];
}
