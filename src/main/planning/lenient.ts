import { parse } from 'yaml';
import { z } from 'zod';
import { SIZE_LIMITS } from '../../shared/size-limits.ts';
import { readWith } from '../languages/common/json.ts';

export const parseLooseYaml = (text: string): unknown =>
  parse(text, { merge: true, uniqueKeys: false, logLevel: 'error', maxAliasCount: SIZE_LIMITS.yamlAliases });

export const readJson = <Value>(schema: z.ZodType<Value>, text: string) => readWith(JSON.parse, schema, text);
export const readYaml = <Value>(schema: z.ZodType<Value>, text: string) => readWith(parseLooseYaml, schema, text);

/** YAML reads an unquoted `key: value` sentence as a map. */
function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join('; ');
  if (typeof value !== 'object' || !value) return String(value ?? '').trim();
  return Object.entries(value)
    .map(([key, inner]) => `${key}: ${asText(inner)}`)
    .join('; ');
}

export const anyText = z.unknown().optional().transform(asText);

/** One of a format's own words, such as a status, in whatever case it was typed. */
export const anyWord = anyText.transform((word) => word.toLowerCase());

/** A list, one entry in place of a list, or nothing. */
export const anyList = z
  .unknown()
  .optional()
  .transform((value) => [value].flat().map(asText).filter(Boolean));

/** A map whose fields may all be missing. A bare sentence in its place is its `title`, so no entry of a list is lost. */
export const anyEntry = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.preprocess(
    (value) => (value && typeof value === 'object' && !Array.isArray(value) ? value : { title: value }),
    z.object(shape),
  );
