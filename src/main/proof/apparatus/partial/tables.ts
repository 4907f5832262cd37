import { isDeepStrictEqual } from 'node:util';
import { splitIni } from '../ini.ts';
import { asTable, parseJson, type Table } from '../json.ts';
import { mergeRecipe, type SourceChanges } from './recipe.ts';

const valueAt = (table: Table, path: string[]): unknown =>
  path.reduce<unknown>((value, key) => asTable(value)[key], table);

function withValue(table: Table, [key = '', ...rest]: string[], value: unknown): Table {
  const inner = rest.length > 0 ? withValue(asTable(table[key]), rest, value) : value;
  return Object.fromEntries(Object.entries({ ...table, [key]: inner }).filter(([, kept]) => kept !== undefined));
}

/** Undefined where every path has the old value already. */
function restoreKeys(before: Table, after: Table, paths: string[][]): Table | undefined {
  const differing = paths.filter((path) => !isDeepStrictEqual(valueAt(before, path), valueAt(after, path)));
  return differing.length > 0
    ? differing.reduce((table, path) => withValue(table, path, valueAt(before, path)), after)
    : undefined;
}

/** Written as the project writes it, since a gate may check the format too. */
function toJson(table: Table | undefined, before: string, after: string): string | undefined {
  if (!table) return undefined;
  if (isDeepStrictEqual(table, parseJson(before))) return before;
  return `${JSON.stringify(table, null, /^[ \t]+/m.exec(after)?.[0] ?? 2)}\n`;
}

interface MeasuringKeys {
  scripts: string[];
  /** Scripts that do nothing if the old file lacks them. Their tests are additions, and would be missed. */
  unknownTests: string[];
  sections: string[];
}

export function restorePackageJson(
  before: string,
  after: string,
  { scripts, unknownTests, sections }: MeasuringKeys,
  sources: SourceChanges,
) {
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

export async function restoreToml(before: string, after: string, sections: string[]): Promise<string | undefined> {
  const { parse, stringify } = await import('smol-toml');
  const read = (text: string) => {
    try {
      return parse(text, { integersAsBigInt: true });
    } catch {
      return undefined;
    }
  };
  const now = read(after);
  if (!now) return before || undefined;
  const restored = restoreKeys(
    read(before) ?? {},
    now,
    sections.map((section) => section.split('.')),
  );
  return restored && `${stringify(restored, { numbersAsFloat: true })}\n`;
}

const DEPENDENCIES = /^(deps|extras|dependency_groups)\s*=.*\n(?:[ \t]+.*\n)*/gm;

export function restoreIni(before: string, after: string, sections: string[]): string | undefined {
  const measures = ({ name }: { name: string }) =>
    sections.some((section) => name === section || name.startsWith(`${section}:`) || name.startsWith(`${section}-`));
  const now = splitIni(after);
  const old = splitIni(before).filter(measures);
  // A new tox environment is like a new script: nothing old reaches it.
  const isNewEnvironment = (name: string) =>
    name.startsWith('testenv:') && !/^testenv:py/.test(name) && !old.some((section) => section.name === name);
  const current = now.filter((section) => measures(section) && !isNewEnvironment(section.name));
  const settings = (list: typeof now) =>
    list
      .map(({ text }) => text.replace(DEPENDENCIES, '').replace(/^\s*([#;].*)?\n/gm, ''))
      .sort()
      .join('');
  if (settings(old) === settings(current)) return undefined;

  const restored = old.map(({ name, text }) => {
    const dependencies = now.find((section) => section.name === name)?.text.match(DEPENDENCIES);
    return dependencies ? text.replace(DEPENDENCIES, '') + dependencies.join('') : text;
  });
  return [...now.filter((section) => !current.includes(section)).map(({ text }) => text), ...restored].join('\n');
}

const STRICTNESS = /^(strict|no(?!Emit$)|allowU|alwaysStrict|checkJs|skipLibCheck|exactOptional|useUnknown|suppress)/;

/** Paths, targets and libraries belong to the build. What is checked, and how strictly, measures. */
export function restoreTsconfig(before: string, after: string): string | undefined {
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
