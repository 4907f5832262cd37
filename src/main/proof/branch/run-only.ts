import { posix } from 'node:path';
import { resolvePath } from '../../languages/common/sources.ts';
import { RESULT_READERS } from '../../languages/registry.ts';
import { mergeLayers, withOverlay } from '../apparatus/overlay.ts';
import { holdsTests, isCode, isTestFile, isTestPath } from '../apparatus/test-paths.ts';
import { lastSegment, testsOf } from '../integrity/inventory.ts';
import type { TestResult } from '../results/types.ts';
import type { CommandResult, RunSpec } from '../runs.ts';
import { readTexts, treeAt } from '../trees.ts';
import type { ProofContext } from '../types.ts';

/** As a share of the suite. */
const MOST_OTHERS = 0.2;
/** The names go into one variable or command line, whose length is limited. */
const MOST_NAMES = 100;

/** The files of tests that neither hold the wanted ones, nor are named by the command or by a file that stays. */
async function findUnneededFiles(ctx: ProofContext, spec: RunSpec, { followed }: CommandResult, tests: WantedTest[]) {
  const { repo } = ctx.workspace;
  const fromRoot = (file: string) => resolvePath(repo.project.subfolder, file);
  const tree = withOverlay(await treeAt(repo, spec.commit), spec.overlay);
  const texts = await readTexts(
    tree,
    tree.files.filter((path) => isCode(path) && isTestPath(path)),
  );
  const holdsWanted = (path: string, text: string) =>
    tests.some(({ name, file }) => (file ? fromRoot(file) === path : text.includes(lastSegment(name))));
  const named = [...followed.named, ...followed.scripts, ...followed.configs];
  const unneeded = new Set(
    [...texts]
      .filter(([path, text]) => isTestFile(path) && holdsTests(text) && !named.includes(path))
      .flatMap(([path, text]) => (holdsWanted(path, text) ? [] : path)),
  );
  const staying = [...texts.keys()].filter((path) => !unneeded.has(path));
  if (!staying.some((path) => holdsWanted(path, texts.get(path) ?? ''))) return [];
  // The list grows as it is read, so what a needed file needs stays too.
  for (const path of staying) {
    const needed = [...unneeded].filter((other) => texts.get(path)?.includes(posix.parse(other).name));
    for (const other of needed) unneeded.delete(other);
    staying.push(...needed);
  }
  return [...unneeded];
}

type WantedTest = Pick<TestResult, 'name' | 'file'>;

/**
 * The same check, cut down to some of the tests that `run` reported. Undefined where nothing can be left out. It may fail for
 * want of the others, so only what it says of these tests by name counts.
 */
export async function onlyRunning(
  ctx: ProofContext,
  spec: RunSpec,
  run: CommandResult,
  tests: WantedTest[],
  mayPickByName = true,
): Promise<RunSpec | undefined> {
  const { subfolder } = ctx.workspace.repo.project;
  const needsAllFiles = RESULT_READERS.some((reader) => reader.needsAllFiles?.includes(run.results?.runner ?? ''));
  const unneeded = new Set(needsAllFiles ? [] : await findUnneededFiles(ctx, spec, run, tests));
  const staying = testsOf(run).filter(({ file }) => !file || !unneeded.has(resolvePath(subfolder, file)));
  // A test may depend on those before it in its file, so they stay unless that would cost much.
  const savesMuch = staying.length - tests.length > testsOf(run).length * MOST_OTHERS;
  const picksByName = mayPickByName && savesMuch && tests.length <= MOST_NAMES;
  if (unneeded.size === 0 && !picksByName) return undefined;

  const removed = [...unneeded].map((path) => ({ path, content: null }));
  const only = picksByName ? tests.map(({ name }) => lastSegment(name)) : undefined;
  // It never ends if a test that is left out is the one that closes a server.
  const timeoutSeconds = Math.ceil(5 + (3 * run.ms) / 1000);
  return { ...spec, overlay: mergeLayers(spec.overlay, removed), only, timeoutSeconds };
}
