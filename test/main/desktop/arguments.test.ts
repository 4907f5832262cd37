import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { pathInArguments } from '../../../src/main/desktop/arguments.ts';

const cwd = resolve('/projects');

test.each([
  { argv: ['goalpost'], namesApp: false, path: undefined },
  { argv: ['goalpost', '--no-sandbox', '-psn_0_1'], namesApp: false, path: undefined },
  { argv: ['electron', '--inspect=0', '.'], namesApp: true, path: undefined },
  { argv: ['goalpost', '.'], namesApp: false, path: cwd },
  { argv: ['goalpost', '--no-sandbox', 'my café', 'other'], namesApp: false, path: join(cwd, 'my café') },
  { argv: ['electron', '--inspect=0', '.', '../plan.yaml'], namesApp: true, path: resolve('/plan.yaml') },
  { argv: ['goalpost', pathToFileURL(join(cwd, 'a #1')).href], namesApp: false, path: join(cwd, 'a #1') },
])('$argv opens $path', ({ argv, namesApp, path }) => {
  expect(pathInArguments(argv, { cwd, namesApp })).toBe(path);
});
