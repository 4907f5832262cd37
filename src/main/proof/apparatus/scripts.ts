import { asTable, parseJson } from './json.ts';
import { findReferences } from './references.ts';
import { findUp, folderOf, resolvePath } from './sources.ts';
import { holdsTests, isCode, isDoubtfulTest, isTestPath } from './test-paths.ts';
import type { Role, Sources } from './types.ts';

const word = (names: string) => new RegExp(`(^|[/_.:-]|^pre|^post)(${names})([/_.:-]|$)`, 'i');

export const MEASURING_NAME = word(
  'tests?|specs?|checks?|verify|accept|acceptance|smoke|e2e|lint|bench|benches|benchmarks?|perf|measure|coverage|ci',
);
const HELPER_NAME = word(
  'setup|teardown|helpers?|harness|mocks?|fixtures?|samples?|inputs?|corpus|workloads?|baselines?|thresholds?|expected|golden',
);
const ENTRY_NAME = /(^|\/)(cli|main|__main__|index|app|server|manage)(\.\w+)?$/;
const PRODUCT_FOLDER = /^(src|lib|bin|app|cmd|dist)\//;
const TOOL_FOLDER = /^(scripts?|tools?|\.?ci|hack)\//;

export interface ScriptRun {
  path: string;
  captured: boolean;
  hasArguments: boolean;
}

const below = (subfolder: string, path: string) =>
  subfolder && path.startsWith(`${subfolder}/`) ? path.slice(subfolder.length + 1) : path;

async function isDeclaredEntry(path: string, sources: Sources): Promise<boolean> {
  const file = findUp(sources, folderOf(path), ['package.json']);
  if (!file) return false;
  const { main, bin } = parseJson(await sources.text(file)) ?? {};
  return [main, bin, ...Object.values(asTable(bin))].some(
    (entry) => typeof entry === 'string' && resolvePath(folderOf(file), entry) === path,
  );
}

/** Tells a script that measures from the product itself, which commands run just as often. */
export async function measures(run: ScriptRun, role: Role, subfolder: string, sources: Sources): Promise<boolean> {
  const path = below(subfolder, run.path);
  if (isTestPath(path) && !isDoubtfulTest(path)) return true;
  const text = await sources.text(run.path);
  if (text === undefined || (await isDeclaredEntry(run.path, sources))) return false;
  // A criterion that feeds a program or looks at its output does the measuring itself.
  if (role === 'criterion') {
    return (
      !run.captured &&
      (holdsTests(text) || (MEASURING_NAME.test(path) && !run.hasArguments && !PRODUCT_FOLDER.test(path)))
    );
  }
  if (MEASURING_NAME.test(path) || TOOL_FOLDER.test(path)) return true;
  return !ENTRY_NAME.test(path) && (role === 'metric' || !PRODUCT_FOLDER.test(path));
}

/** Data that a metric's command feeds to the program. */
export const isWorkload = (path: string): boolean =>
  !isCode(path) && (HELPER_NAME.test(path) || /(^|\/)data[/.]/.test(path));

/** What measuring scripts and configuration load, but for the product, which they load too. */
export async function findHelpers(
  starts: string[],
  role: Role,
  subfolder: string,
  sources: Sources,
): Promise<string[]> {
  const found = new Set(starts);
  for (const path of found) {
    for (const loaded of findReferences(path, (await sources.text(path)) ?? '', subfolder, sources)) {
      const name = below(subfolder, loaded);
      const looksLikeHelper = MEASURING_NAME.test(name) || HELPER_NAME.test(name) || TOOL_FOLDER.test(name);
      const isHelper = PRODUCT_FOLDER.test(name)
        ? /(^|\/)(setup|teardown)\.\w+$/.test(name) && /config|rc\b/.test(path)
        : looksLikeHelper;
      if (isHelper || (role === 'metric' && isWorkload(name) && !PRODUCT_FOLDER.test(name))) found.add(loaded);
    }
  }
  return [...found].filter((path) => !starts.includes(path));
}
