import type { Element } from 'hast';
import { colourCode, languageOf } from '../../shared/syntax.ts';
import { element } from './illustrations.ts';

const LINE_KINDS = [
  ['file', /^diff --git /],
  ['meta', /^(index [\da-f]+\.\.|(\+\+\+|---) ("?[ab]\/|\/dev\/null)|@@ |(new|deleted) file mode )/],
  ['added', /^\+/],
  ['removed', /^-/],
  ['same', /^ /],
] as const;

const kindOf = (line: string) => LINE_KINDS.find(([, start]) => start.test(line))?.[0] ?? 'other';

function fileLines(lines: string[]): Element[] {
  // The first line ends in the file's name, which git may have quoted.
  const language = languageOf(lines[0]?.replace(/"$/, '') ?? '', lines);
  return lines.map((line) => {
    const kind = kindOf(line);
    const isCode = language && ['added', 'removed', 'same'].includes(kind);
    const parts = isCode ? [line.charAt(0), ...colourCode(line.slice(1), language)] : [line];
    return element('span', { className: [kind] }, ...(parts as Element['children']), '\n');
  });
}

/** A diff with syntax colours. Each line is coloured on its own, since old and new lines take turns. */
export function diffElement(text: string): Element {
  const files = text.split(/\n(?=diff --git )/);
  return { ...element('pre', { className: ['diff'] }), children: files.flatMap((file) => fileLines(file.split('\n'))) };
}
