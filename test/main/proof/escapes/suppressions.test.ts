import { expect, test } from 'vitest';
import { isAllowed } from '../../../../src/main/proof/integrity/escapes/allowed.ts';
import { withoutAddedSuppressions } from '../../../../src/main/proof/integrity/escapes/suppressions.ts';
import { type Files, treeOf } from '../apparatus/support.ts';

async function strip(before: Files, after: Files, tool: string, allowed?: string[]) {
  const change = { before: treeOf(before), after: treeOf(after), changed: Object.keys({ ...before, ...after }) };
  const laid = await withoutAddedSuppressions(change, [tool], allowed);
  return Object.fromEntries(laid.map(({ path, content }) => [path, content]));
}

test.each([
  ['tsc', 'a.ts', '// @ts-ignore\r\nf();\r\n/* @ts-expect-error why */ g();', '\r\nf();\r\n g();'],
  ['eslint', 'a.js', 'f(); // eslint-disable-line no-undef\n/* eslint-disable a,\n b */', 'f();\n'],
  ['ruff', 'a.py', 'import os  # noqa: F401\nx = 1  # type: ignore\n', 'import os\nx = 1  # type: ignore\n'],
  ['mypy', 'a.py', 'x = f()  # type: ignore[misc]\n', 'x = f()\n'],
  ['cargo clippy', 'a.rs', '#[allow(dead_code)]\nfn f() {}', '\nfn f() {}'],
  ['golangci-lint', 'a.go', 'f() //nolint:errcheck\n', 'f()\n'],
  ['rubocop', 'a.rb', 'f # rubocop:disable all\n', 'f\n'],
  ['phpstan', 'a.php', '/** @phpstan-ignore-next-line */', '/***/'],
])('%s runs without what silences it in %s', async (tool, path, text, expected) => {
  expect(await strip({}, { [path]: text }, tool)).toEqual({ [path]: expected });
});

test('a suppression that was there stays, edited or moved, and a second like it goes', async () => {
  const before = { 'a.ts': '// @ts-ignore\nf(1);\n' };
  expect(await strip(before, { 'a.ts': '// @ts-ignore\nf(2);\n' }, 'tsc')).toEqual({});
  expect(await strip(before, { 'b.ts': before['a.ts'] }, 'tsc')).toEqual({});
  expect(await strip(before, { 'a.ts': `// @ts-ignore\ng();\n${before['a.ts']}` }, 'tsc')).toEqual({
    'a.ts': `\ng();\n${before['a.ts']}`,
  });
});

test('an error that a test of types expects stays, as does what the plan allows', async () => {
  expect(await strip({}, { 'a.test-d.ts': '// @ts-expect-error\nf();' }, 'tsc')).toEqual({});
  expect(await strip({}, { 'a.ts': '// @ts-nocheck\n' }, 'tsc', ['@ts-nocheck'])).toEqual({});
});

test.each([
  [true, 'CI', 'CI'],
  [true, '$CI', 'CI'],
  [true, 'process.env.CI', 'CI'],
  [true, 'eslint-disable', 'eslint-disable no-console'],
  [false, 'eslint-disable no-console', 'eslint-disable'],
  [false, 'CI', 'GITLAB_CI'],
  [false, 'GITLAB_CI', 'CI'],
])('%s: %j allows %j', (expected, name, subject) => {
  expect(isAllowed([name], subject)).toBe(expected);
});
