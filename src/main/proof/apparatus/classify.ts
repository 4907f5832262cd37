import { cached } from '../../../shared/cached.ts';
import { programOf, words } from '../../languages/common/arguments.ts';
import { MAKEFILES } from '../../languages/common/makefile.ts';
import { below, folderOf, isWithin, resolvePath } from '../../languages/common/sources.ts';
import type { BuildFile, CheckFacts } from '../../languages/language.ts';
import { syntaxOf } from '../../languages/parse.ts';
import { LANGUAGES, TOOLS } from '../../languages/registry.ts';
import type { Tool } from '../../languages/tool.ts';
import { hasInlineTests } from '../source/inline-tests.ts';
import { matchAny, matchGlobsIn, matchPaths } from './globs.ts';
import { JUSTFILES } from './justfile.ts';
import { isCode, isTestFile, isTestPath } from './test-paths.ts';
import type { Apparatus, ApparatusKind } from './types.ts';

export const IGNORE_FILE = /(^|\/)\.(git)?ignore$/;
const TASK_NAME = /^(tests?|check|lint|verify|accept|acceptance|smoke|e2e|coverage|ci|all)([-_][\w-]+)?$/;

type Classifier = (path: string) => ApparatusKind | undefined;

const BUILD_FILES = LANGUAGES.flatMap(({ buildFiles }) => buildFiles ?? []);

export const buildFileOf = (path: string): BuildFile | undefined => BUILD_FILES.find(({ files }) => files.test(path));

export const holdsRecipes = (path: string): boolean =>
  buildFileOf(path)?.holdsRecipes ?? [...MAKEFILES, ...JUSTFILES].includes(path.replace(/.*\//, ''));

export const factsOf = ({ subfolder, runsTests, tools, recipes, followed }: Apparatus): CheckFacts => ({
  subfolder,
  runsTests,
  tools,
  sections: TOOLS.filter(({ name }) => tools.includes(name)).flatMap(({ sections }) => words(sections)),
  recipes,
  commands: followed.leaves.map(({ argv: [first, ...args] }) => [programOf(first), ...args]),
});

export const matchConfig = (tools: Tool[]): ((path: string) => boolean) =>
  matchAny(tools.flatMap(({ files }) => words(files)).map((glob) => `**/${glob}`));

function buildClassifier(apparatus: Apparatus): Classifier {
  const { tools, recipes, subfolder, followed } = apparatus;
  const used = TOOLS.filter(({ name }) => tools.includes(name));
  const isConfig = matchConfig(used);
  const isExplicit = matchGlobsIn(subfolder, apparatus.globs);
  const isNamed = matchPaths(apparatus.tests);
  const facts = factsOf(apparatus);
  const measuring = BUILD_FILES.filter(({ measures }) => measures?.(facts));
  const obeysGitignore = used.some((tool) => tool.obeysGitignore);
  // make prefers GNUmakefile and makefile to Makefile, and skips a target that a file is named after.
  const shadows = Object.entries(recipes)
    .filter(([file]) => MAKEFILES.includes(file.replace(/.*\//, '')))
    .flatMap(([file, targets]) =>
      [...MAKEFILES, ...targets.filter((name) => TASK_NAME.test(name))].map((name) =>
        resolvePath(folderOf(file), name),
      ),
    );
  const places = [subfolder, ...followed.leaves.map(({ cwd }) => cwd)];

  return (path) => {
    const local = below(subfolder, path);
    if (isExplicit(path)) return isTestFile(local) ? 'test' : 'support';
    if (apparatus.scripts.includes(path)) return isTestFile(local) ? 'test' : 'script';
    if (Object.hasOwn(recipes, path)) return 'partial';
    if (apparatus.inspected.includes(path)) return undefined;
    if (shadows.includes(path)) return 'config';
    const buildFile = buildFileOf(path);
    const asSettings = buildFile?.restore ? 'partial' : 'config';
    if (tools.length > 0 && followed.configs.includes(path)) return asSettings;

    const inside = places.some((place) => isWithin(place, path));
    const applies = inside || places.some((place) => isWithin(folderOf(path).replace(/(^|\/)\.\w+$/, ''), place));
    const measures = applies && buildFile !== undefined && measuring.includes(buildFile);
    if ((applies && isConfig(path)) || (measures && buildFile.buildsTests)) return asSettings;
    if (apparatus.runsTests) {
      if (inside && isTestPath(local)) return isTestFile(local) ? 'test' : 'support';
      if (isNamed(path)) return isCode(path) ? 'test' : 'support';
    }
    if (measures) return asSettings;
    return applies && obeysGitignore && IGNORE_FILE.test(path) ? 'partial' : undefined;
  };
}

const classifierOf = cached(buildClassifier);

/** What part a file plays in a check, by its path alone. Undefined for the product's code, which the check is about. */
export const kindOf = (apparatus: Apparatus, path: string): ApparatusKind | undefined => classifierOf(apparatus)(path);

/** Whether the check runs the tests that this file of the product may hold. */
export function runsInlineTests({ tools, subfolder, followed }: Apparatus, path: string): boolean {
  const runners = hasInlineTests(path) ? syntaxOf(path)?.inlineTests?.runners : [];
  const places = [subfolder, ...followed.leaves.map(({ cwd }) => cwd)];
  return Boolean(runners?.some((name) => tools.includes(name))) && places.some((place) => isWithin(place, path));
}
