import stripJsonComments from 'strip-json-comments';

export type Table = Record<string, unknown>;

export const asTable = (value: unknown): Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {};

/** Allows comments and trailing commas, as tsconfig.json does. Undefined for a file that is missing or broken. */
export function parseJson(text: string | undefined): Table | undefined {
  try {
    return asTable(JSON.parse(stripJsonComments(text ?? '', { trailingCommas: true })));
  } catch {
    return undefined;
  }
}
