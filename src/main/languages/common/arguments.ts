export interface Arguments {
  positionals: string[];
  /** A flag without a value has the empty string. */
  flags: { name: string; value: string }[];
}

/** Space-separated lists keep the tables of tools and flags readable. */
export const words = (list = ''): string[] => list.split(/\s+/).filter(Boolean);

/** Parses another program's arguments, of whose flags only those that take a value need be known. */
export function parseArguments(args: string[], valued: string[]): Arguments {
  const parsed: Arguments = { positionals: [], flags: [] };
  for (let rest = args; rest.length > 0; ) {
    const operands = skipFlags(rest, valued, parsed.flags);
    parsed.positionals.push(...operands.slice(0, 1));
    rest = operands.slice(1);
  }
  return parsed;
}

/** The arguments from the first positional one on. Flags before it are added to `seen`. */
export function skipFlags(args: string[], valued: string[], seen: Arguments['flags'] = []): string[] {
  const rest = [...args];
  while (rest[0]?.startsWith('-')) {
    const [name = '', inline] = (rest.shift() ?? '').split(/=(.*)/s);
    seen.push({ name, value: inline ?? (valued.includes(name) ? rest.shift() : undefined) ?? '' });
  }
  return rest;
}

export const valuesOf = (flags: Arguments['flags'], names: string): string[] =>
  flags.filter(({ name }) => words(names).includes(name)).map(({ value }) => value);

/** `./node_modules/.bin/jest`, `python3.12` and `mocha.js` inside a package are `jest`, `python` and `mocha`. */
export function programOf(path = ''): string {
  const name = (/node_modules\//.test(path) ? path.replace(/\.[cm]?js$/, '') : path).replace(/.*\//, '');
  return name.replace(/\.(exe|cmd|bat)$|(?<=.)@.*/, '').replace(/^(python|pypy)[\d.]*$|^py$/, 'python');
}
