import { expect, test } from 'vitest';
import { findAssertions, listTests } from '../../../../src/main/proof/source/list-tests.ts';

const summarise = async (path: string, text: string) =>
  (await listTests(path, text))?.map((t) => `${t.name} ${t.assertionNodes.length}${t.skipped ? ' skipped' : ''}`);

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
  [
    'BTest.java',
    `class BTest {
       @Test(expected = Oops.class) public void throwing() { f(); }
       @Ignore("later") @Test public void off() {}
       @Nested @Disabled class Inner { @ParameterizedTest void each(int n) { assertThat(n).isOne(); } }
       @Test void assumes() { assumeTrue(false); }
     }`,
    ['BTest > throwing 1', 'BTest > off 0 skipped', 'BTest > Inner > each 1 skipped', 'BTest > assumes 0 skipped'],
  ],
  [
    'a_spec.rb',
    `RSpec.describe Money do
       it "rounds", skip: false do
         expect(a).to eq(1)
         expect { b }.not_to raise_error
       end
       it { is_expected.to be_zero }
       it "has no body"
       xcontext("off") { it("inner") { page.skip } }
       it "waits" do
         pending "a fix"
       end
     end`,
    [
      'Money > rounds 2',
      'Money > is_expected.to be_zero 1',
      'Money > has no body 0 skipped',
      'Money > off > inner 0 skipped',
      'Money > waits 0 skipped',
    ],
  ],
  [
    'a_test.rb',
    `class ATest < Minitest::Test
       def setup; end
       def test_a
         skip = 1
         assert_equal 1, skip
         _(a).must_equal 1
       end
       test "b" do
         skip
       end
     end`,
    ['ATest > test_a 2', 'ATest > b 0 skipped'],
  ],
  [
    'ATest.php',
    `<?php final class ATest extends TestCase {
       function testA(): void { $this->expectException(E::class); self::assertSame(1, f()); }
       /** @test */
       function b(): void { $this->markTestSkipped(); }
       #[Test] function c(): void {}
       /** A test helper. */
       function helper() {}
     }
     it('d', fn () => expect(1)->toBe(1))->skip();`,
    ['ATest > testA 2', 'ATest > b 0 skipped', 'ATest > c 0', 'd 1 skipped'],
  ],
  [
    'a.bats',
    `setup() { :; }
@test "greets {name}" {
  run -0 greet "skip"
  [ "$output" = hi ]
  assert_line x
}
@test 'waits' { skip "later"; }`,
    ['greets {name} 3', 'waits 0 skipped'],
  ],
  [
    'test_a.c',
    'static void test_a(void) { assert(1); }\nint helper() {}\nint main() { test_a(); }',
    ['test_a 1', 'main 0'],
  ],
  [
    'a_test.cpp',
    'TEST(Money, DISABLED_Rounds) { EXPECT_EQ(1, 2); }\nTEST_CASE("adds", "[x]") { REQUIRE(1); }',
    ['Money > DISABLED_Rounds 1 skipped', 'adds 1'],
  ],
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
  ['a.rb', 'it("a") { expect(f("#{x} a")).to eq 1 }', 'it "b" do\n  expect(f("#{x} a")).to eq 1\nend', true],
  ['a.rb', 'it("a") { expect(f).to eq 1 }', 'it("a") { expect(f).not_to eq 1 }', false],
  ['a.php', '<?php it("a", fn () => eq("$x a"));', '<?php it("a", fn () => eq("$x b"));', false],
  ['a.bats', '@test "a" {\n  [ "$a" = 1 ]\n}', '@test "a" {\n  [ "$a" = 1 ] || true\n}', false],
])('in %s, whether %j and %j are the same test', async (path, a, b, same) => {
  const [first, second] = await Promise.all(
    [a, b].map(async (text) => (await listTests(path, text))?.[0]?.fingerprint),
  );
  expect(first).toBeDefined();
  expect(first === second).toBe(same);
});

test.each([
  ['helper.js', 'const same = (a) => expect(a).not.toBe(1);', ['expect(a).not.toBe(1)']],
  ['check', '#!/bin/sh\nmake\n[ -f a ] && diff a b\n', ['[ -f a ]', 'diff a b']],
  ['check.h', 'void same(int a) { assert(a == 1); }', ['assert(a == 1)']],
])('finds the assertions of %s, which declares no test', async (path, text, expected) => {
  expect((await findAssertions(path, text))?.map((node) => node.text())).toEqual(expected);
});
