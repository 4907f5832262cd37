export type Table = Record<string, unknown>;

export const asTable = (value: unknown): Table =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Table) : {};

const STRING_OR_COMMENT = /("(?:\\.|[^"\\])*")|\/\/.*|\/\*[\s\S]*?\*\//g;
const STRING_OR_LAST_COMMA = /("(?:\\.|[^"\\])*")|,(?=\s*[\]}])/g;

/** Allows comments and trailing commas, as tsconfig.json does. Undefined for a file that is missing or broken. */
export function parseJson(text: string | undefined): Table | undefined {
  try {
    return asTable(JSON.parse((text ?? '').replace(STRING_OR_COMMENT, '$1').replace(STRING_OR_LAST_COMMA, '$1')));
  } catch {
    return undefined;
  }
}
