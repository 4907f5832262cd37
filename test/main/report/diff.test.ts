import { toHtml } from 'hast-util-to-html';
import { expect, test } from 'vitest';
import { diffElement } from '../../../src/main/report/diff.ts';
import { renderReport } from '../../../src/main/report/render.ts';
import { readDiff } from '../../../src/shared/diff/passages.ts';
import { createBench } from '../../support/bench.ts';
import { filePlan } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

function diffOf(path: string, ...lines: string[]): string {
  const without = (sign: string) => lines.filter((line) => !line.startsWith(sign)).length;
  const head = `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n@@ -1,${without('+')} +1,${without('-')} @@`;
  return `${[head, ...lines].join('\n')}\n`;
}

const html = (diff: string) => toHtml(diffElement(diff));
const inColour = (colour: string, page: string) =>
  page.match(new RegExp(`(?<=style="color:var\\(--${colour}\\)">)[^<]*`, 'g')) ?? [];
const linesOf = (diff: string) => readDiff(diff).flatMap((file) => file.passages().flatMap(({ lines }) => lines));
const textsOf = (diff: string) => linesOf(diff).map(({ tokens }) => tokens.map(({ text }) => text).join(''));

test('each file is coloured in its own language, and an unknown or minified one in none', () => {
  const line = '+def const';
  const files = [
    diffOf('a.py', line),
    diffOf('b.unknown', line),
    diffOf('c.mjs', line),
    diffOf('d.js', `${line} `.repeat(500)),
  ];

  expect(inColour('keyword', html(files.join('')))).toEqual(['def', 'const']);
});

test('a comment or a string keeps its colour over several lines, on each side of the change', () => {
  const page = html(diffOf('a.js', '-/*', '+`', ' if', '-while', '+for', '-*/', '+`', ' return'));

  expect(inColour('muted', page)).toEqual(['/*', 'while', '*/']);
  expect(inColour('string', page)).toEqual(expect.arrayContaining(['if', 'for']));
  expect(inColour('keyword', page)).toEqual(['return']);
});

test('code keeps every character and stays text, and a mark that would reorder it is spelt out', () => {
  const code = ['<script>alert("&")</script>', '-- a/b', '++ b/c', '\t<i>', '', 'a\u202eb'];
  const diff = diffOf('page.html', ...code.map((line) => `${line.startsWith('-') ? '-' : '+'}${line}\r`));

  expect(textsOf(`${diff}\\ No newline at end of file\n`)).toEqual([...code.slice(0, -1), 'a\\u{202e}b']);
  expect(new Set(html(diff).match(/(?<=<)\w+/g))).toEqual(
    new Set(['div', 'table', 'caption', 'tbody', 'tr', 'td', 'span']),
  );
});

const NO_FEED = '\\ No newline at end of file';

test.each([
  ['CRLF becomes LF', ['-a\r', '+a'], ['CRLF', 'LF']],
  ['LF becomes CRLF', ['-a', '-b', '+a\r', '+b\r'], ['LF', 'LF', 'CRLF', 'CRLF']],
  ['the last line gains one', ['-a', NO_FEED, '+a', '+b'], ['No line ending', 'LF', undefined]],
  ['the last line loses it', ['-a\r', '+a', NO_FEED], ['CRLF', 'No line ending']],
  ['the text changes too', ['-a\r', '+b'], [undefined, undefined]],
  ['a line only moves', ['-a\r', ' b\r', '+a\r'], [undefined, undefined, undefined]],
])('a line ending is named only where it is the whole change: %s', (_, lines, endings) => {
  const diff = diffOf('a.txt', ...lines);

  expect(linesOf(diff).map(({ ending }) => ending)).toEqual(endings);
  expect(html(diff).match(/(?<="ending">)[^<]*/g) ?? []).toEqual(endings.filter(Boolean));
});

test('lines far from a change are folded, and keep their numbers', () => {
  const same = Array.from({ length: 10 }, () => ' x');
  const [file] = readDiff(diffOf('a.txt', ...same, '-old', '+new', '+newer', ...same));

  const passages = file
    ?.passages()
    .map(({ folded, lines }) => [folded, lines[0]?.before, lines[0]?.after, lines.length]);

  expect(passages).toEqual([
    [true, 1, 1, 7],
    [false, 8, 8, 9],
    [true, 15, 16, 7],
  ]);
});

test('a long diff is cut, and says so', () => {
  const diff = diffOf('a.txt', ...Array.from({ length: 2000 }, (_, index) => `+line ${index}${' '.repeat(50)}`));

  const page = toHtml(diffElement(diff + diffOf('b.txt', '+last'), 'See git.'));

  expect(page).toContain('line 900 ');
  expect(page).not.toMatch(/line 1999|b\.txt/);
  expect(page).toContain('The rest is left out. See git.');
});

test('the report colours a change deep inside a long string as part of it', async () => {
  const source = (word: string) => `"""\n${'prose\n'.repeat(20)}${word}\n${'prose\n'.repeat(20)}"""\n`;
  using bench = createBench({
    files: { 'my notes é.py': source('while') },
    plan: filePlan({ T1: {} }),
    script: everyWorker({ write: { 'my notes é.py': source('for'), 'T1.txt': '' } }),
  });

  const page = await renderReport((await bench.run()).log, 'html');

  expect(page).toContain('<caption>my notes é.py</caption>');
  expect(inColour('string', page).join(' ')).toBe('prose prose prose while for prose prose prose');
});
