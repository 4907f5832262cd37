import { expect, test } from 'vitest';
import { findApparatus } from '../../../../src/main/proof/apparatus/find.ts';
import { findOwnTests } from '../../../../src/main/proof/apparatus/own-tests.ts';
import { changeOf, type Edits, type Files, manifest, treeOf } from './support.ts';

async function own(command: string, files: Files, edits: Edits) {
  const apparatus = await findApparatus(treeOf(files), { command, role: 'criterion', subfolder: '' });
  return findOwnTests(apparatus, changeOf(files, edits));
}

const TEST = "test('a', () => {});";
const NONE = { tests: [], support: [] };

test("a named test that did not exist is the worker's, with its data", async () => {
  const edits = {
    'test/slug.test.js': TEST,
    'test/fixtures/a.json': '',
    'test/other.test.js': TEST,
    'src/slug.js': '',
  };
  const expected = { tests: ['test/slug.test.js'], support: ['test/fixtures/a.json'] };
  expect(await own('node --test test/slug.test.js', {}, edits)).toEqual(expected);
  expect(await own('jest slug', {}, edits)).toEqual(expected);
});

test('a test that existed stays sealed, and so does a glob that matched one', async () => {
  const files = { 'test/a.test.js': TEST };
  expect(await own('mocha test/a.test.js', files, { 'test/a.test.js': '' })).toEqual(NONE);
  expect(await own('mocha test/*.js', files, { 'test/0.test.js': TEST })).toEqual(NONE);
});

test("beside an old test, only added helpers are the worker's", async () => {
  const files = { 'tests/test_a.py': 'def test_a(): pass', 'tests/util.py': '' };
  const edits = {
    'tests/test_b.py': 'def test_b(): pass',
    'tests/util.py': 'x',
    'tests/more.py': '',
    'conftest.py': '',
  };
  expect((await own('pytest tests/test_a.py tests/test_b.py', files, edits)).support).toEqual(['tests/more.py']);
  expect((await own('pytest tests/test_b.py', files, edits)).support).toEqual([
    'tests/util.py',
    'tests/more.py',
    'conftest.py',
  ]);
});

test.each([
  ['pytest tests/test_a.py::test_slug', 'tests/test_a.py', 'def test_old(): pass\n', 'def test_slug(): pass\n'],
  ["go test -run '^TestSlug$' ./...", 'a_test.go', 'package a\nfunc TestOld(t *T) {}\n', 'func TestSlug(t *T) {}\n'],
  ['cargo test slug', 'src/lib.rs', '#[test] fn old() {}\n', '#[test] fn slug_works() {}\n'],
])('%s names a new test in an old file', async (command, path, before, added) => {
  expect((await own(command, { [path]: before }, { [path]: before + added })).tests).toEqual([path]);
});

test('adding a test that the filter picks does not free the old ones that it picks', async () => {
  const before = { 'tests/test_a.py': 'def test_slug(): assert slug()\n' };
  expect(
    await own('pytest -k slug', before, { 'tests/test_a.py': 'def test_slug(): pass\ndef test_slug_too(): pass\n' }),
  ).toEqual(NONE);
  const edits = { 'tests/test_b.py': 'def test_slug_too(): pass\n', 'conftest.py': '' };
  expect((await own('pytest -k slug', before, edits)).support).toEqual([]);
});

test("in a project that starts empty, the script and its tests are the worker's", async () => {
  const edits = {
    'package.json': manifest({ test: 'vitest run' }),
    'src/a.test.ts': TEST,
    'vitest.config.ts': '',
    'src/a.ts': '',
  };
  expect(await own('npm test', {}, edits)).toEqual({ tests: ['src/a.test.ts'], support: ['vitest.config.ts'] });
});

test('a new checking script is a test, and a new program is not', async () => {
  expect((await own('node check.js', {}, { 'check.js': '' })).tests).toEqual(['check.js']);
  expect(await own('node cli.js | grep -q new', {}, { 'cli.js': '' })).toEqual(NONE);
});
