import { words } from './arguments.ts';
import { matchAny, matchGlobsIn, matchPaths } from './globs.ts';
import { MAKEFILES } from './makefile.ts';
import { below, folderOf, isWithin, resolvePath } from './sources.ts';
import { isCode, isRust, isTestFile, isTestPath } from './test-paths.ts';
import { TOOLS, type Tool } from './tools.ts';
import type { Apparatus, ApparatusKind } from './types.ts';

/** They decide which shell and which programs a package script gets. */
const PACKAGE_MANAGER_FILE = /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.cjs|node_modules\/\.bin\/.*)$/;
const SECTIONED = /(^|\/)(package\.json|pyproject\.toml|Cargo\.toml|setup\.cfg|tox\.ini)$/;
const PARTLY_BUILD_CONFIG = /(^|\/)([tj]sconfig[^/]*\.json|vite\.config\.\w+)$/;
export const IGNORE_FILE = /(^|\/)\.(git)?ignore$/;
const OBEYS_GITIGNORE = /^(prettier|biome|oxlint|ruff|black|standard|xo)$/;
const TASK_NAME = /^(tests?|check|lint|verify|accept|acceptance|smoke|e2e|coverage|ci|all)([-_][\w-]+)?$/;

type Classifier = (path: string) => ApparatusKind | undefined;
const classifiers = new WeakMap<Apparatus, Classifier>();

export const sectionsOf = ({ tools }: Apparatus): string[] =>
  TOOLS.filter(({ name }) => tools.includes(name)).flatMap(({ sections }) => words(sections));

/** The scripts with which the command tests the packages of a workspace. A package that gains one joins the run. */
export const workspaceTestScripts = ({ recipes, subfolder }: Apparatus): string[] => [
  ...new Set(
    Object.entries(recipes)
      .filter(([file]) => below(subfolder, file).endsWith('/package.json'))
      .flatMap(([, names]) => names.filter((name) => /^(tests?|spec|e2e|coverage)\b/.test(name))),
  ),
];

export const matchConfig = (tools: Tool[]): ((path: string) => boolean) =>
  matchAny(tools.flatMap(({ files }) => words(files)).map((glob) => `**/${glob}`));

function buildClassifier(apparatus: Apparatus): Classifier {
  const { tools, recipes, subfolder, followed } = apparatus;
  const usesPackageScripts = Object.keys(recipes).some((file) => file.endsWith('package.json'));
  const isConfig = matchConfig(TOOLS.filter(({ name }) => tools.includes(name)));
  const isExplicit = matchGlobsIn(subfolder, apparatus.globs);
  const isNamed = matchPaths(apparatus.tests);
  const hasSections = sectionsOf(apparatus).length > 0;
  const testsWorkspaces = workspaceTestScripts(apparatus).length > 0;
  const obeysGitignore = tools.some((name) => OBEYS_GITIGNORE.test(name));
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
    if (
      shadows.includes(path) ||
      (tools.length > 0 && followed.configs.includes(path) && !PARTLY_BUILD_CONFIG.test(path) && !SECTIONED.test(path))
    )
      return 'config';

    const inside = places.some((place) => isWithin(place, path));
    const applies = inside || places.some((place) => isWithin(folderOf(path).replace(/(^|\/)\.\w+$/, ''), place));
    if (applies && (isConfig(path) || (usesPackageScripts && PACKAGE_MANAGER_FILE.test(path))))
      return PARTLY_BUILD_CONFIG.test(path) ? 'partial' : 'config';
    if (apparatus.runsTests) {
      if (inside && isTestPath(local)) return isTestFile(local) ? 'test' : 'support';
      if (isNamed(path)) return isCode(path) ? 'test' : 'support';
    }
    if (!applies) return undefined;
    const isPartial =
      (hasSections && SECTIONED.test(path)) ||
      (testsWorkspaces && path.endsWith('/package.json')) ||
      (obeysGitignore && IGNORE_FILE.test(path)) ||
      (tools.includes('cargo test') && isRust(path)) ||
      (tools.includes('maven') && /(^|\/)pom\.xml$/.test(path)) ||
      (tools.includes('gradle') && /\.gradle(\.kts)?$/.test(path));
    return isPartial ? 'partial' : undefined;
  };
}

/** How a path takes part in measuring, by its name alone. Undefined for what is measured. */
export function kindOf(apparatus: Apparatus, path: string): ApparatusKind | undefined {
  const classify = classifiers.get(apparatus) ?? buildClassifier(apparatus);
  classifiers.set(apparatus, classify);
  return classify(path);
}
