import { toHtml } from 'hast-util-to-html';
import { expect, test } from 'vitest';
import { diffElement } from '../../../src/main/report/diff.ts';

const added = (path: string, line: string) => `diff --git a/${path} b/${path}\n@@ -0,0 +1 @@\n+${line}`;
const keywords = (diff: string) => toHtml(diffElement(diff)).match(/(?<="token keyword">)\w+/g);

test('each file is coloured in its own language, and an unknown or minified one in none', () => {
  const line = 'def const';
  const files = [
    added('a.py', line),
    added('b.unknown', line),
    added('c.mjs', line),
    added('d.js', `${line} `.repeat(500)),
  ];

  expect(keywords(files.join('\n'))).toEqual(['def', 'const']);
});

test('coloured code keeps every character, and stays text', () => {
  const diff = `${added('page.html', '<script>alert("&")</script>')}\n-<b>\n <i>\n\\ No newline at end of file`;

  const html = toHtml(diffElement(diff));

  expect(html).toContain('token tag');
  expect(html.replace(/<\/?(span|pre)[^>]*>/g, '')).toBe(toHtml({ type: 'text', value: `${diff}\n` }));
});
