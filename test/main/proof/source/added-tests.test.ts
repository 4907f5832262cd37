import { expect, test } from 'vitest';
import { onlyAddsTests } from '../../../../src/main/proof/source/added-tests.ts';

const OLD = "test('old', (t) => {\n  assert.equal(f(1), 1);\n});\n";
const NEW = "test('new', () => {\n  assert.equal(f(2), 2);\n});\n";
const rust = (name: string) => `#[test]\nfn ${name}() {\n    assert_eq!(f(), 1);\n}\n`;

test.each([
  ['a test after the old', true, 'a.test.js', OLD, `${OLD}\n// Why.\n${NEW}`],
  ['a test before the old', true, 'a.test.js', OLD, NEW + OLD],
  ['a Rust test with its mark', true, 'tests/a.rs', rust('old'), `${rust('old')}\n${rust('new')}`],
  [
    'a Python test',
    true,
    'test_a.py',
    'def test_a():\n    assert f()\n',
    'def test_a():\n    assert f()\n\ndef test_b():\n    assert g()\n',
  ],
  ['a test and a changed value', false, 'a.test.js', OLD, OLD.replace(', 1)', ', 3)') + NEW],
  ['a test and a statement', false, 'a.test.js', OLD, `assert.equal = () => {};\n${OLD}${NEW}`],
  ["a statement on the new test's line", false, 'a.test.js', OLD, `${OLD}assert.equal = () => {}; ${NEW}`],
  ['a test inside the old', false, 'a.test.js', OLD, OLD.replace('{\n', `{\n${NEW}`)],
  ['a renamed test', false, 'a.test.js', OLD, OLD.replace('old', 'new')],
  ['a file that cannot be parsed', false, 'cases.txt', 'a\n', 'a\nb\n'],
])('%s only adds tests: %s', async (_, expected, path, older, newer) => {
  expect(await onlyAddsTests(path, older, newer)).toBe(expected);
});
