import stripJsonComments from 'strip-json-comments';
import type { z } from 'zod';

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

/** For other tools' files, where one that cannot be read is simply not of the kind looked for. */
export function readWith<Value>(parser: (text: string) => unknown, schema: z.ZodType<Value>, text: string) {
  try {
    return schema.safeParse(parser(text)).data;
  } catch {
    return undefined;
  }
}
