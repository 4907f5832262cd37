import { refractor } from 'refractor';
import jsx from 'refractor/jsx';
import toml from 'refractor/toml';
import tsx from 'refractor/tsx';

for (const language of [jsx, toml, tsx]) refractor.register(language);
refractor.alias({ javascript: ['mjs', 'cjs'], typescript: ['mts', 'cts'], rust: 'rs', c: 'h', cpp: ['cc', 'hpp'] });

/** Colouring a minified file would hold everything up. */
const LONGEST_COLOURED_LINE = 2000;

/** The language in which to colour these lines of a file, if any. */
export function languageOf(path: string, lines: string[]): string | undefined {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  const minified = lines.some((line) => line.length > LONGEST_COLOURED_LINE);
  return !minified && refractor.registered(language) ? language : undefined;
}

/** Text, and spans with Prism's token classes. */
export const colourCode = (code: string, language: string) => refractor.highlight(code, language).children;
