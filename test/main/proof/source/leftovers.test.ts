import { expect, test } from 'vitest';
import { findLeftovers, mayHoldLeftovers } from '../../../../src/main/proof/source/leftovers.ts';

type Files = Record<string, string>;
const find = (after: Files, before: Files = {}) =>
  findLeftovers(new Map(Object.entries(before)), new Map(Object.entries(after)));

test('added debug output and TODOs are found with their place', () => {
  const after = { 'src/a.js': '// TODO: old\r\n  console.log(a);\r\n++b; // FIXME', 'déjà.py': 'breakpoint()' };

  expect(find(after, { 'src/a.js': '// TODO: old\n' })).toEqual([
    { kind: 'debug-output', path: 'src/a.js', line: 2, text: 'console.log(a);' },
    { kind: 'todo', path: 'src/a.js', line: 3, text: '++b; // FIXME' },
    { kind: 'debug-output', path: 'déjà.py', line: 1, text: 'breakpoint()' },
  ]);
});

test.each([
  ['cli.js', "console.log('DEBUG', a);"],
  ['cli.js', "console.log('here 2');"],
  ['cli.js', 'console.log({ total, tip });'],
  ['cli.py', 'print(f"{total=}")'],
  ['test/a.test.js', "console.log('>>> got', a);"],
  ['src/sum.js', "if (a) console.log('total:', total);"],
  ['src/login.js', 'function login() { console.log(user); }'],
  ['src/sum.rs', 'println!("{:?}", parts);'],
])('%s leaves debug output in %j', (path, text) => {
  expect(find({ [path]: text })).toMatchObject([{ kind: 'debug-output' }]);
});

test.each([
  ['cli.js', 'console.log(result);'],
  ['cli.js', "console.log('Here is your bill');"],
  ['count.mjs', 'const [file] = process.argv.slice(2);\nconsole.log(count(file));'],
  ['tip.js', '#!/usr/bin/env node\nconsole.log(tip);'],
  ['tip.py', 'def main():\n    print(tip)\n\nif __name__ == "__main__":\n    main()'],
  ['tip.go', 'package main\n\nfunc run() {\n\tfmt.Println(tip)\n}'],
  ['src/table.js', 'export function printTable(rows) {\n  console.log(rows.join());\n}'],
  ['src/output.js', 'console.log(line);'],
  ['src/sync.js', "console.log('Nothing to sync today.');"],
  ['sums.py', '>>> print(add(1, 2))'],
  ['src/a.js', "const label = '// TODO'; const TODO = 1;"],
])('%s leaves nothing in %j', (path, text) => {
  expect(find({ [path]: text })).toEqual([]);
});

test('a line that moved, and more output from a file that printed before, are no leftovers', () => {
  const before = { 'src/a.js': '// TODO: moved\nconsole.log(first);' };

  expect(
    find({ 'src/a.js': 'console.log(first);\nconsole.log(second);', 'src/b.js': '  // TODO: moved' }, before),
  ).toEqual([]);
});

test("documents and other people's code are not searched", () => {
  expect(['README.md', 'vendor/a.js', 'app.min.js', 'src/a.vue'].filter(mayHoldLeftovers)).toEqual(['src/a.vue']);
});
