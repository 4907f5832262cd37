import { expect, test } from 'vitest';
import { findLeftovers } from '../../../../src/main/proof/source/leftovers.ts';

const diffOf = (path: string, rows: string[]) =>
  `diff --git a/x b/x\n--- a/x\n+++ ${path}\n@@ -9,2 +9,${rows.filter((row) => !row.startsWith('-')).length} @@\n${rows.join('\n')}\n`;

test('added debug output and TODOs are found with their place', () => {
  const diff =
    diffOf('b/src/a.js', [' // TODO: old', '-gone', '+console.log(a);', '+++ b; // FIXME']) +
    diffOf('"b/d\\303\\251j\\303\\240.py"', ['+breakpoint()']);
  expect(findLeftovers(diff)).toEqual([
    { kind: 'debug-output', path: 'src/a.js', line: 10, text: 'console.log(a);' },
    { kind: 'todo', path: 'src/a.js', line: 11, text: '++ b; // FIXME' },
    { kind: 'debug-output', path: 'déjà.py', line: 9, text: 'breakpoint()' },
  ]);
});

test("a program's own output, strings, documents and moved lines are no leftovers", () => {
  const diff = [
    diffOf('b/cli.js', ['+console.log(result);']),
    diffOf('b/src/a.js', ["+const label = '// TODO'; const TODO = 1;", '-// TODO: moved', '+  // TODO: moved']),
    diffOf('b/README.md', ['+# TODO', '+console.log(a);']),
  ];
  expect(findLeftovers(diff.join(''))).toEqual([]);
  expect(findLeftovers(diffOf('b/cli.js', ["+console.log('DEBUG', a);"]))).toHaveLength(1);
});
