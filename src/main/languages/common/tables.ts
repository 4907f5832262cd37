import { isDeepStrictEqual } from 'node:util';
import { parse, stringify } from 'smol-toml';
import { asTable, parseJson, type Table } from './json.ts';

export const valueAt = (table: Table, path: string[]): unknown =>
  path.reduce<unknown>((value, key) => asTable(value)[key], table);

export function withValue(table: Table, [key = '', ...rest]: string[], value: unknown): Table {
  const inner = rest.length > 0 ? withValue(asTable(table[key]), rest, value) : value;
  return Object.fromEntries(Object.entries({ ...table, [key]: inner }).filter(([, kept]) => kept !== undefined));
}

/** Undefined where every path has the old value already. */
export function restoreKeys(before: Table, after: Table, paths: string[][]): Table | undefined {
  const differing = paths.filter((path) => !isDeepStrictEqual(valueAt(before, path), valueAt(after, path)));
  return differing.length > 0
    ? differing.reduce((table, path) => withValue(table, path, valueAt(before, path)), after)
    : undefined;
}

/** Written as the project writes it, since a gate may check the format too. */
export function toJson(table: Table | undefined, before: string, after: string): string | undefined {
  if (!table) return undefined;
  if (isDeepStrictEqual(table, parseJson(before))) return before;
  return `${JSON.stringify(table, null, /^[ \t]+/m.exec(after)?.[0] ?? 2)}\n`;
}

export function restoreToml(before: string, after: string, sections: string[]): string | undefined {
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
