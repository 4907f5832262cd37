import { expect, test } from 'vitest';
import { runProject } from './support.ts';

const DATA = {
  'examples/a.out': 'recorded',
  'examples/b.json': '{}',
  'examples/unread.out': '',
  'data/rates.txt': '2',
  'data/words.json': '{}',
};

const script = (imports: string) => ({
  ...DATA,
  'src/rates.cjs': `exports.words = require('../data/words.json');
    exports.rate = () => require('fs').readFileSync('data/rates.txt', 'utf8');`,
  'test/a.test.mjs': `${imports}
    import { readFileSync } from 'node:fs';
    import { readFile } from 'node:fs/promises';
    import { execFileSync } from 'node:child_process';
    import rates from '../src/rates.cjs';
    it('reads', async () => {
      for (const path of ['examples/a.out', 'data/rates.txt', 'data/words.json', 'src/rates.cjs']) readFileSync(path);
      await readFile(new URL('../examples/b.json', import.meta.url));
      rates.rate();
      if (String(execFileSync(process.execPath, ['-p', 'process.env.NODE_OPTIONS'])).includes('hook')) throw new Error('preloaded');
    });`,
});

test.each([
  ['node --test test/a.test.mjs', "import { it } from 'node:test';"],
  ['node test/a.test.mjs', "import { it } from 'node:test';"],
  ['npx mocha', ''],
  ['npx vitest run --globals', ''],
  ['NODE_OPTIONS=--experimental-vm-modules node node_modules/.bin/jest --config={} --no-cache', ''],
])('%s tells which files only the tests read', async (command, imports) => {
  const { results, lines } = await runProject({ 'package.json': '{}', ...script(imports) }, command, { runners: true });
  expect(lines).toEqual(['passed reads']);
  expect(results?.opened).toEqual(['examples/a.out', 'examples/b.json']);
});

test('JSON that a test requires counts, unless the product loads it too', async () => {
  const files = {
    ...script(''),
    'a.test.cjs':
      "require('node:test')('a', () => ['./examples/b.json', './data/words.json', './src/rates.cjs'].map(require));",
  };
  expect((await runProject(files, 'node --test a.test.cjs')).results?.opened).toEqual(['examples/b.json']);
});

test('JSON that the product imports as a module is not only for the tests', async () => {
  const files = {
    ...DATA,
    'src/words.mjs': "import words from '../data/words.json' with { type: 'json' };",
    'a.test.mjs': `import test from 'node:test'; import fs from 'node:fs'; import './src/words.mjs';
      test('a', () => ['examples/a.out', 'data/words.json'].map((path) => fs.readFileSync(path)));`,
  };
  expect((await runProject(files, 'node --test a.test.mjs')).results?.opened).toEqual(['examples/a.out']);
});

test.each(['pytest', 'python3 -m unittest', 'python3 test_a.py'])(
  '%s tells which files only the tests read',
  async (command) => {
    const files = {
      ...DATA,
      'rates.py': 'def rate(): return open("data/rates.txt").read()\n',
      'test_a.py': `import json, pathlib, unittest, rates
class A(unittest.TestCase):
    def test_reads(self):
        for path in ["examples/a.out", "data/rates.txt", "rates.py"]: pathlib.Path(path).read_text()
        json.load(open("examples/b.json"))
        open("written.txt", "w").close()
        rates.rate()
if __name__ == "__main__": unittest.main()
`,
    };
    expect((await runProject(files, command)).results?.opened).toEqual(['examples/a.out', 'examples/b.json']);
  },
);
