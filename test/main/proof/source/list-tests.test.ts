import { expect, test } from 'vitest';
import { listTests } from '../../../../src/main/proof/source/list-tests.ts';

const summarise = async (path: string, text: string) =>
  (await listTests(path, text))?.map((t) => `${t.name} ${t.assertions}${t.skipped ? ' skipped' : ''}`);

test.each([
  [
    'a.test.tsx',
    `describe('math', () => {
       it('adds', () => { expect(a).toBe(1); assert.equal(/x/.test('x'), true); });
       it.each([1])('each %i', (n: number) => { expect(<b />).toBeTruthy(); });
       describe.skip('off', () => { test('inner', async () => {}); });
     });
     test('tape', { skip: false }, (t) => { t.deepEqual(1, 1); t.end(); });
     it.todo('later');`,
    ['math > adds 2', 'math > each %i 1', 'math > off > inner 0 skipped', 'tape 1', 'later 0 skipped'],
  ],
  [
    'test_a.py',
    'class TestA:\n    @pytest.mark.xfail\n    def test_a(self):\n        assert a\n        self.assertEqual(1, 1)\n    def helper(self): pass\n',
    ['TestA > test_a 2 skipped'],
  ],
  [
    'a_test.go',
    'package a\nfunc TestMain(m *M) {}\nfunc TestA(t *T) {\n t.Run("b", func(t *T) { t.Fatal() })\n}\n',
    ['TestA 1', 'TestA > b 1'],
  ],
  [
    'lib.rs',
    'fn a() {}\nmod tests {\n#[tokio::test]\n#[ignore]\nasync fn b() { assert!(true); }\n}',
    ['tests > b 1 skipped'],
  ],
  ['ATest.java', 'class ATest {\n@Test void adds() { assertEquals(1, 1); }\nvoid helper() {}\n}', ['ATest > adds 1']],
  ['a.cob', '', undefined],
])('lists the tests of %s', async (path, text, expected) => {
  expect(await summarise(path, text)).toEqual(expected);
});

test.each([
  [
    'a.js',
    "test('a', x => { eq(f('s'), [1]) })",
    'test("b", (x) => {\r\n  // why\r\n  eq(f("s"), [1,],);\r\n});',
    true,
  ],
  ['a.py', "def test_a():\n  assert f('s') == 1", 'def test_b():\n    assert (\n        f("s") == 1\n    )\n', true],
  ['a.js', "test('a', () => eq(f(), -5))", "test('a', () => eq(f(), 5))", false],
  ['a.js', "test('a', () => eq('a b'))", "test('a', () => eq('a  b'))", false],
  ['a.js', "test('a', () => eq((a + b) * c))", "test('a', () => eq(a + b * c))", false],
  ['a.js', "test('a', () => eq(`a`))", "test('a', () => eq(`c`))", false],
  ['a.js', "test('a', (t) => { t.end(); })", "test('a', (t) => { t.test('b', () => {}); t.end(); })", true],
  ['a.js', "test('a', () => {})", "test.skip('a', () => {})", false],
  ['a.js', "test.each([1, 2])('a', () => {})", "test.each([1])('a', () => {})", false],
  ['a.py', 'def test_a():\n  if a:\n    b\n  assert c', 'def test_a():\n  if a:\n    b\n    assert c', false],
  ['a.rs', '#[test] fn a() { assert_eq!(f(), "a"); }', '#[test] fn a() { assert_eq!(f(), "b"); }', false],
  ['a.rs', '#[test] fn a() { assert_eq!(f(), -1); }', '#[test] fn a() { assert_eq!(f(), 1); }', false],
  ['a.rs', '#[test] fn a() { assert!(f(a, b)); }', '#[test] fn a() { assert!(!f(a, b)); }', false],
])('in %s, whether %j and %j are the same test', async (path, a, b, same) => {
  const [first, second] = await Promise.all(
    [a, b].map(async (text) => (await listTests(path, text))?.[0]?.fingerprint),
  );
  expect(first).toBeDefined();
  expect(first === second).toBe(same);
});
