import type { Element } from 'hast';
import { h } from 'hastscript';
import { type DiffLine, NO_LINES, readDiff, SIGNS } from '../../shared/diff/passages.ts';

/** The most characters that are shown of one diff. */
const DIFF_LENGTH = 60_000;

const noteRow = (text: string) => h('tr.note', h('td', { colSpan: 4 }, text));

function lineRow({ kind, before, after, tokens, ending }: DiffLine): Element {
  const code = tokens.map(({ text, colour }) => (colour ? h('span', { style: `color:${colour}` }, text) : text));
  if (ending) code.push(h('span.ending', ending));
  return h('tr', { className: kind }, h('td', before), h('td', after), h('td', SIGNS[kind]), h('td', code));
}

/** A table for each file, with syntax colours. `rest` says where to find what there is no room for. */
export function diffElement(text: string, rest = ''): Element {
  let room = DIFF_LENGTH;
  const files: Element[] = [];
  for (const { path, passages } of readDiff(text)) {
    room -= path.length;
    if (room < 0) break;
    const shown = passages().filter(({ folded }) => !folded);
    const rows = shown.flatMap(({ lines }, index) => {
      const fitting = lines.filter(({ tokens }) => {
        room -= tokens.reduce((sum, token) => sum + token.text.length, 1);
        return room >= 0;
      });
      return [...(index > 0 && fitting.length > 0 ? [noteRow('⋯')] : []), ...fitting.map(lineRow)];
    });
    files.push(h('table.diff', h('caption', path), h('tbody', shown.length ? rows : noteRow(NO_LINES))));
  }
  if (files.length === 0) return h('pre', text);
  return h('div', files, room < 0 ? h('p', h('em', `The rest is left out. ${rest}`)) : undefined);
}
