import { asTable, parseJson } from '../common/json.ts';
import { mergeRecipe } from '../common/recipe.ts';
import { below } from '../common/sources.ts';
import { restoreKeys, toJson, valueAt, withValue } from '../common/tables.ts';
import type { BuildFile, CheckFacts, FileVersions, Parse, RestoreContext } from '../language.ts';
import { applySplices, fieldText, findKinds, isKind, isSameCode, replace } from '../syntax.ts';

/** The scripts with which the command tests the packages of a workspace. A package that gains one joins the run. */
const workspaceTestScripts = ({ recipes, subfolder }: CheckFacts): string[] => [
  ...new Set(
    Object.entries(recipes)
      .filter(([file]) => below(subfolder, file).endsWith('/package.json'))
      .flatMap(([, names]) => names.filter((name) => /^(tests?|spec|e2e|coverage)\b/.test(name))),
  ),
];

function restorePackageJson({ path, before, after }: FileVersions, check: RestoreContext) {
  const { recipes, sections, sources } = check;
  const scripts = recipes[path] ?? [];
  // These scripts are made to do nothing if the old file lacks them, since their tests are new.
  const unknownTests = scripts.length > 0 ? [] : workspaceTestScripts(check);
  const [old = {}, now] = [parseJson(before), parseJson(after)];
  if (!now) return before || undefined;
  const added = unknownTests.filter((name) => valueAt(now, ['scripts', name]) && !valueAt(old, ['scripts', name]));
  // Unlike `exit 0` or `true`, this takes any arguments in any shell.
  const silenced = added.reduce((table, name) => withValue(table, ['scripts', name], 'echo'), old);
  const wanted = scripts.reduce((table, name) => {
    const [was, is] = [old, now].map((manifest) => valueAt(manifest, ['scripts', name]));
    return typeof was === 'string' && typeof is === 'string'
      ? withValue(table, ['scripts', name], mergeRecipe(was, is, sources))
      : table;
  }, silenced);
  // Scripts read `config` through npm_package_config_* variables.
  const usesConfig = scripts.some((name) => String(valueAt(old, ['scripts', name])).includes('npm_package_config'));
  const keys = [...sections, ...(usesConfig ? ['config'] : [])].map((key) => [key]);
  return toJson(
    restoreKeys(wanted, now, [...[...scripts, ...added].map((name) => ['scripts', name]), ...keys]),
    before,
    after,
  );
}

const STRICTNESS = /^(strict|no(?!Emit$)|allowU|alwaysStrict|checkJs|skipLibCheck|exactOptional|useUnknown|suppress)/;

/**
 * Restores the settings for what is checked and how strictly. Paths, targets and libraries belong to the build, and
 * stay.
 */
function restoreTsconfig({ before, after }: FileVersions): string | undefined {
  const [old, now] = [parseJson(before), parseJson(after)];
  if (!old || !now) return before || undefined;
  const options = Object.keys({ ...asTable(old.compilerOptions), ...asTable(now.compilerOptions) }).filter((key) =>
    STRICTNESS.test(key),
  );
  const wanted = { ...old };
  for (const key of ['include', 'files', 'references']) {
    const [was, is] = [old[key], now[key]];
    if (!Array.isArray(was) || !Array.isArray(is)) continue;
    const dropped = key === 'include' ? was.filter((entry) => !is.includes(entry)) : [];
    if (key === 'include' || is.length >= was.length) wanted[key] = [...is, ...dropped];
  }
  const lists = ['include', 'files', 'exclude', 'references', 'extends'].map((key) => [key]);
  return toJson(restoreKeys(wanted, now, [...lists, ...options.map((key) => ['compilerOptions', key])]), before, after);
}

function findTestOptions(text: string, parse: Parse) {
  const members = findKinds(parse('typescript', text), ['pair', 'shorthand_property_identifier']);
  return members.find((node) => {
    const key = (fieldText(node, 'key') || node.text()).replace(/['"]/g, '');
    return key === 'test' && !isKind(node.field('value'), /regex/);
  });
}

/** Of Vite's configuration only `test` is Vitest's; plugins and aliases build the product. */
function restoreViteConfig({ before, after }: FileVersions, { parse }: RestoreContext): string | undefined {
  const [old, now] = [findTestOptions(before, parse), findTestOptions(after, parse)];
  if (!now) return old && before;
  if (old && isSameCode(old, now)) return undefined;
  return applySplices(after, [replace(now, old?.text() ?? 'test: {}')]);
}

export const buildFiles: BuildFile[] = [
  {
    files: /(^|\/)package\.json$/,
    measures: (check) => check.sections.length + workspaceTestScripts(check).length > 0,
    holdsRecipes: true,
    restore: restorePackageJson,
  },
  { files: /(^|\/)[tj]sconfig[^/]*\.json$/, comesBack: true, restore: restoreTsconfig },
  { files: /(^|\/)vite\.config\.\w+$/, comesBack: true, restore: restoreViteConfig },
  {
    // They decide which shell and which programs a package script gets.
    files: /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|\.pnpmfile\.cjs|node_modules\/\.bin\/.*)$/,
    measures: ({ recipes }) => Object.keys(recipes).some((file) => file.endsWith('package.json')),
  },
];
