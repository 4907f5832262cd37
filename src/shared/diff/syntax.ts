import type { RootContent } from 'hast';
import { refractor } from 'refractor';
import jsx from 'refractor/jsx';
import toml from 'refractor/toml';
import tsx from 'refractor/tsx';

for (const language of [jsx, toml, tsx]) refractor.register(language);
refractor.alias({ javascript: ['mjs', 'cjs'], typescript: ['mts', 'cts'], rust: 'rs', c: 'h', cpp: ['cc', 'hpp'] });

export interface Token {
  text: string;
  /** As CSS, from the palette. */
  colour?: string;
}

/** Colouring a minified or a huge file would hold everything up. */
const LONGEST_COLOURED_LINE = 2000;
const MOST_COLOURED_LINES = 5000;

/** Prism's classes, by the palette's name for their colour. */
const CLASSES = {
  muted: ['comment', 'prolog', 'doctype'],
  keyword: ['keyword', 'tag', 'selector', 'atrule', 'important', 'title'],
  string: ['string', 'char', 'regex', 'attr-value', 'url'],
  warn: ['number', 'boolean', 'constant', 'symbol', 'builtin'],
  accent: ['function', 'class-name', 'property', 'attr-name'],
};
const COLOURS = new Map(Object.entries(CLASSES).flatMap(([name, all]) => all.map((each) => [each, `var(--${name})`])));

function flatten(node: RootContent, inherited?: string): Token[] {
  if (node.type === 'text') return [{ text: node.value, colour: inherited }];
  if (node.type !== 'element') return [];
  const own = [node.properties.className].flat().map((name) => COLOURS.get(String(name)));
  return node.children.flatMap((child) => flatten(child, own.find(Boolean) ?? inherited));
}

/** The tokens of each line. The lines are read together, since a string or a comment may span several. */
export function colourLines(path: string, lines: string[]): Token[][] {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  const start = lines.slice(0, MOST_COLOURED_LINES);
  const coloured: Token[][] = [];
  if (refractor.registered(language) && start.every(({ length }) => length <= LONGEST_COLOURED_LINE)) {
    coloured.push([]);
    const { children } = refractor.highlight(start.join('\n'), language);
    for (const { text, colour } of children.flatMap((node) => flatten(node))) {
      for (const [index, part] of text.split('\n').entries()) {
        if (index > 0) coloured.push([]);
        if (part) coloured.at(-1)?.push({ text: part, colour });
      }
    }
  }
  return lines.map((text, index) => coloured[index] ?? [{ text }]);
}
