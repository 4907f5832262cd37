import { z } from 'zod';
import { text } from './checks.ts';

const HOST = /^((\*\.)?[\w-]+(\.[\w-]+)*|\[[\da-f:]+\])(:\d{1,5})?$/i;

/** What sandboxed agents and checks may reach beyond the defaults. */
export const accessSchema = z.strictObject({
  hosts: z
    .array(text.regex(HOST, 'must be a host such as api.example.com, *.example.com or localhost:5432, not a URL'))
    .optional()
    .describe('Servers to reach, such as api.example.com, *.example.com or localhost:5432'),
  env: z
    .array(text.regex(/^[A-Za-z_]\w*$/, "must be a variable's name, with no value"))
    .optional()
    .describe("Names of the user's variables to pass on"),
  paths: z
    .array(text.regex(/^(\/|~\/|~$)/, 'must start with / or ~/'))
    .optional()
    .describe('Folders or files to read, starting with / or ~/'),
});

export type Access = z.infer<typeof accessSchema>;

export const ACCESS_KINDS = ['hosts', 'env', 'paths'] as const;

/** Each entry once, and no empty list. */
export function mergeAccess(...all: (Access | undefined)[]): Access {
  const lists = ACCESS_KINDS.map((kind) => [kind, [...new Set(all.flatMap((one) => one?.[kind] ?? []))]] as const);
  return Object.fromEntries(lists.filter(([, list]) => list.length > 0));
}
