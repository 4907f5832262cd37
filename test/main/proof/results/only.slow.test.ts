import { expect, test } from 'vitest';
import { type Files, manifest } from '../apparatus/support.ts';
import { runProject } from './support.ts';

async function ranOf(files: Files, command: string, only: string[]) {
  const { lines } = await runProject(files, command, { runners: true, only });
  return lines?.filter((line) => !line.startsWith('skipped'));
}

const ODD = "costs $5 (or 1+1) - isn't é";

test.each(['node --test a.test.js', 'jest', 'vitest run --globals', 'mocha a.test.js'])(
  '%s runs only the named tests',
  async (script) => {
    const imports = script.startsWith('node') ? "const { describe, it } = require('node:test');" : '';
    const files = {
      'package.json': manifest({ test: script }),
      'a.test.js': `${imports}
describe('math', () => {
  it('adds', () => {});
  it('adds more', () => {});
  it("${ODD}", () => { throw new Error('no'); });
});`,
    };
    expect(await ranOf(files, 'npm test', ['adds', ODD])).toEqual([`failed math > ${ODD}`, 'passed math > adds']);
  },
);

const PYTHON = {
  'test_a.py': `import unittest
class TestMath(unittest.TestCase):
    def test_adds(self): pass
    def test_adds_more(self): pass
`,
};

test.each(['pytest', 'python3 -m unittest'])('%s runs only the named tests', async (command) => {
  expect(await ranOf(PYTHON, command, ['test_adds'])).toEqual(['passed TestMath > test_adds']);
});

test('pytest runs only the named row of a table', async () => {
  const table = 'import pytest\n@pytest.mark.parametrize("text", ["a-b (c)", "d"])\ndef test_each(text): pass\n';
  expect(await ranOf({ 'test_a.py': table }, 'pytest', ['test_each[a-b (c)]'])).toEqual(['passed test_each[a-b (c)]']);
});

test.each(['cargo test', 'cargo test -q --no-fail-fast -- --test-threads=1'])(
  '%s runs only the named tests, in every target',
  async (command) => {
    const files = {
      'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
      'src/lib.rs':
        '/// ```\n/// assert!(true);\n/// ```\npub fn add() {}\n#[test]\nfn breaks() { panic!() }\n#[test]\nfn other() {}\n',
      'tests/outer.rs': '#[test]\nfn works() {}\n#[test]\nfn another() {}\n',
    };
    expect(await ranOf(files, command, ['breaks', 'works', 'src/lib.rs - add'])).toEqual([
      'failed breaks',
      'passed src/lib.rs - add',
      'passed works',
    ]);
  },
);
