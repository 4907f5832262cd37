export type Toml = string | number | boolean | Toml[] | { [key: string]: Toml };

/** JSON's strings are TOML's too, so no name or path can break out of its value. */
function inline(value: Toml): string {
  if (typeof value !== 'object') return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inline)}]`;
  return `{${Object.entries(value).map(([key, inner]) => `${JSON.stringify(key)}=${inline(inner)}`)}}`;
}

export const configArgs = (config: Record<string, Toml | undefined>): string[] =>
  Object.entries(config).flatMap(([key, value]) => (value === undefined ? [] : ['-c', `${key}=${inline(value)}`]));
