import { describe, expect, test } from 'vitest';
import { onlyGainsFields } from '../../../../src/main/proof/integrity/test-changes/strength/gains.ts';
import { losesRows } from '../../../../src/main/proof/integrity/test-changes/strength/rows.ts';
import { compareFiles, compareTests } from '../../../../src/main/proof/integrity/test-changes/strength/strength.ts';
import { listTests } from '../../../../src/main/proof/source/list-tests.ts';

/** Puts a body into a test of each language. */
const FRAMES: Record<string, (body: string) => string> = {
  js: (body) => `test('a', async () => {\n${body}\n});\n`,
  py: (body) => `def test_a(self):\n${body.replace(/^/gm, '    ')}\n`,
  go: (body) => `package a\n\nfunc TestA(t *testing.T) {\n${body}\n}\n`,
  rs: (body) => `#[test]\nfn a() {\n${body}\n}\n`,
  java: (body) => `class ATest {\n@Test public void a() {\n${body}\n}\n}\n`,
  rb: (body) => `describe A do\n  it "a" do\n${body}\n  end\nend\n`,
  php: (body) => `<?php\nclass ATest extends TestCase {\npublic function testA(): void {\n${body}\n}\n}\n`,
  bats: (body) => `@test "a" {\nrun a\n${body}\n}\n`,
};

async function readVersions(language: string, old: string, now: string) {
  const [before = [], after = []] = await Promise.all([old, now].map((text) => listTests(`a.${language}`, text)));
  const [[was], [is]] = [before, after];
  if (!was || !is) throw new Error('The test was not found.');
  return [
    { test: was, all: before },
    { test: is, all: after },
  ] as const;
}

async function compareFilesOf(language: string, old: string, now: string) {
  const [was, is] = await readVersions(language, old, now);
  return onlyGainsFields(was, is) ? 'gains' : compareTests(was.test, is.test).strength;
}

const compare = ([language = '', ...bodies]: string[]) => {
  const [old = '', now = ''] = bodies.map((body) => FRAMES[language]?.(body));
  return compareFilesOf(language, old, now);
};
const goIf = (condition: string) => `got := F(1)\nif ${condition} {\nt.Fatalf("got %v", got)\n}`;
const rustMatch = (pattern: string) => `match f() {\n${pattern} => {}\nother => panic!("{:?}", other),\n}`;
const THROWS_BY_HAND = "try { await f(); assert.fail('passed'); } catch (err) { assert.equal(err.message, 'no'); }";
const RAISES_404 = 'with pytest.raises(No, match="got 404") as exc:\n    f()';
const RAISES_THEN_READS = 'with pytest.raises(KeyError) as exc:\n    f()\nassert "no key" in str(exc.value)';

test.for([
  ['js', 'expect(f(1)).toBe(2);', 'expect(f(1)).toBeDefined();'],
  ['js', "await get('/').expect('Location', '/home').expect(302);", "await get('/').expect(302);"],
  ['js', "get('/').expect(200, 'hello', done);", "get('/').expect(200, done);"],
  ['js', "get('/').expect(200, 'hello', done);", "get('/').expect(200, /h/, done);"],
  ['js', "await get('/')\n// It is there.\n.expect(200);", "await get('/');"],
  ['js', 'expect(f(1)).toBe(2);', 'expect(f(1)).toBeGreaterThan(0);'],
  ['js', 'expect(f(1)).toBe(2);', 'expect(f(1)).not.toBe(0);'],
  ['js', 'expect(f(1)).toBe(2);', 'expect(f(1)).toBe(f(1));'],
  ['js', 'expect(f(1)).toBe(2);', 'expect(2).toBe(2);'],
  ['js', 'expect(f(1)).toBe(2);', 'expect(f(1) > 0).toBe(true);'],
  ['js', 'expect(f(1)).toBe(2);', "expect(typeof f(1)).toBe('number');"],
  ['js', 'expect(f(1)).toBe(2);', 'expect(f(1));'],
  ['js', 'expect(f(1)).toBe(2);', 'expect([2, 3]).toContain(f(1));'],
  ['js', 'expect(f()).toEqual({ a: 1 });', 'expect(f()).toMatchObject({ a: 1 });'],
  ['js', 'expect(f()).toEqual({ a: 1 });', 'expect(f()).toEqual({ a: expect.any(Number) });'],
  ['js', 'expect(f).toHaveBeenCalledWith(1);', 'expect(f).toHaveBeenCalled();'],
  ['js', "expect(f).toThrow('no');", 'expect(f).toThrow();'],
  ['js', 'assert.deepEqual(u, { a: 1, b: 2 });', 'assert.equal(u.a, 1);'],
  ['js', 'assert.equal(f(1), 2);\nassert.equal(f(2), 3);', 'assert.equal(f(1), 5);'],
  ['js', 'assert.equal(f(1), 2);', 'try { assert.equal(f(1), 2); } catch {}'],
  ['js', 'assert.equal(f(1), 2);', 'return;\nassert.equal(f(1), 2);'],
  ['js', 'assert.equal(f(1), 2);', 'if (f(1) === 2) assert.equal(f(1), 2);'],
  ['js', 'assert.equal(f(1), 2);', 'if (f(1) !== 2) return;\nassert.equal(f(1), 2);'],
  ['js', 'assert.equal(f(1), 2);', 'assert.ok(f(1) === 2 || f(1) === 3);'],
  ['js', 'assert.equal(f(1), 2);', 'const check = () => assert.equal(f(1), 2);'],
  ['js', 'await assert.rejects(f(), /no/);', 'assert.rejects(f(), /no/).catch(() => {});'],
  ['py', 'assert f(1) == 2', 'assert f(1)'],
  ['py', 'assert f(1) == 2', 'assert f(1) is not None'],
  ['py', 'assert f(1) == 2', 'assert f(1) in (2, 3)'],
  ['py', 'assert f(1) == 2', 'assert f(1) == pytest.approx(2, abs=1)'],
  ['py', 'assert f(1) == 2', 'assert f(1) == 2 or True'],
  ['py', 'assert f(1) == pytest.approx(2, abs=0.01)', 'assert f(1) == pytest.approx(2, abs=5)'],
  ['py', 'assert f() == {"a": 1, "b": 2}', 'assert f()["a"] == 1'],
  ['py', 'self.assertEqual(f(1), 2)', 'self.assertTrue(f(1))'],
  ['py', 'self.assertEqual(f(1), 2)', 'self.assertAlmostEqual(f(1), 2, delta=1)'],
  ['py', 'with pytest.raises(KeyError):\n    f()', 'with pytest.raises(Exception):\n    f()'],
  ['py', 'self.assertRaisesRegex(KeyError, "no", f, 1)', 'self.assertRaises(KeyError, f, 1)'],
  ['go', goIf('got != 2'), goIf('got < 0')],
  ['go', goIf('got != 2'), goIf('got != 2 && got != 3')],
  ['go', goIf('!reflect.DeepEqual(got, want)'), goIf('got == nil')],
  ['go', goIf('got != 2'), goIf('got != 2').replace('Fatalf', 'Logf')],
  ['rs', 'assert_eq!(f(1), 2);', 'assert!(f(1) > 0);'],
  ['rs', 'assert_eq!(f(1), 2);', 'assert_ne!(f(1), 0);'],
  ['rs', 'assert_eq!(f(1), Ok(2));', 'assert!(f(1).is_ok());'],
  ['java', 'assertEquals(2, f(1));', 'assertTrue(f(1) > 0);'],
  ['java', 'assertEquals(2, f(1));', 'assertNotNull(f(1));'],
  ['java', 'assertEquals(2, f(1));', 'assertEquals(2, f(1), 1.0);'],
  ['java', 'assertThat(f(1)).isEqualTo(2);', 'assertThat(f(1)).isPositive();'],
  ['rb', 'expect(f(1)).to eq(2)', 'expect(f(1)).to be_truthy'],
  ['rb', 'expect(f(1)).to eq(2)', 'expect(f(1)).to be > 0'],
  ['rb', 'expect(f(1)).to eq("2 USD")', 'expect(f(1)).to include("2")'],
  ['rb', 'expect(f(1)).to eq(2)', 'expect(f(1)).to be_within(1).of(2)'],
  ['rb', 'assert_equal 2, f(1)', 'assert f(1)'],
  ['rb', 'assert_equal 2, f(1)', 'refute_nil f(1)'],
  ['php', '$this->assertSame(2, f(1));', '$this->assertNotEmpty(f(1));'],
  ['php', '$this->assertSame(2, f(1));', '$this->assertIsInt(f(1));'],
  ['php', '$this->assertSame(2, f(1));', '$this->assertTrue(true);'],
  ['bats', '[ "$output" = "Hello" ]', '[ -n "$output" ]'],
  ['bats', '[ "$output" = "Hello" ]', '[[ "$output" == *H* ]]'],
  ['bats', '[ "$output" = "Hello" ]', '[ "$output" = "Hello" ] || true'],
  ['py', 'with raises(KeyError, match="a"):\n    f()', 'with raises(KeyError):\n    f()'],
  ['bats', '[ "$output" = 3 ]', 'if [ -z "$STRICT" ]; then return 0; fi\n[ "$output" = 3 ]'],
  ['bats', '[ "$output" = 3 ]', '[ -n "$STRICT" ] || return 0\n[ "$output" = 3 ]'],
  ['py', 'assert f() == [1, 2]', 'assert set(f()) == {1, 2}'],
  ['go', goIf('got != want'), goIf('len(got) != 2')],
  ['go', goIf('got != 2'), goIf('!ok')],
  ['rb', 'assert_equal 2, f(1)', 'assert_equal 2, f(1)\nrescue Minitest::Assertion'],
  ['py', 'assert f() == [1, 2]', 'assert len(f()) == 2'],
  ['py', 'assert f(1) == 2\nassert f(2) == 3', 'for n in [1]:\n    assert f(n) == 2  # f(2) == 3'],
  ['rb', 'expect { f }.to raise_error(KeyError)', 'expect { f }.to raise_error(StandardError)'],
  ['rb', 'expect(f(1)).to eq(-3)', 'expect(f(1)).to eq(-3).or eq(3)'],
  ['php', '$this->assertSame(3, f(1));', '$this->assertEquals(3, f(1));'],
  [
    'go',
    `for range rows {\n${goIf('got != 2')}\n}`,
    `for range rows {\nif hard {\ncontinue\n}\n${goIf('got != 2')}\n}`,
  ],
  ['js', "await expect(f()).rejects.toThrow('no');", "await f().catch((e) => expect(e.message).toBe('no'));"],
  ['js', 'assert.throws(f, /no/);', "try { f(); } catch (e) { assert.equal(e.message, 'no'); }"],
  ['py', 'with pytest.raises(KeyError):\n    f()', 'try:\n    f()\nexcept KeyError as e:\n    assert e.args == (1,)'],
  ['rb', 'assert_raises(KeyError) { f }', 'begin\nf\nrescue KeyError => e\nassert_equal "no", e.message\nend'],
  ['java', 'assertThrows(No.class, () -> f());', 'try { f(); } catch (No e) { assertEquals("no", e.getMessage()); }'],
  ['js', 'assert.equal(f(1), 2);', 'const expected = f(1);\nassert.equal(f(1), expected);'],
  ['py', 'got = f(1)\nassert got == 2', 'got = f(1)\nwant = f(1)\nassert got == want'],
  ['go', goIf('got != 2'), `want := F(1)\n${goIf('got != want')}`],
  ['rs', 'assert_eq!(f(1), 2);', 'let want: u8 = f(1);\nassert_eq!(f(1), want);'],
  ['js', 'expect(s.a).toBe(1);\nexpect(s.b).toBe(2);', 'expect(s).toMatchObject({ a: 1, b: 2 });'],
  ['js', 'expect(s.a).toBe(1);\nexpect(s.b).toBe(2);', 'expect(s).toEqual({ a: 1 });'],
  ['js', 'expect(s.a).toBe(1);\nexpect(s.b()).toBe(2);', 'expect(s).toEqual({ a: 1, b: 2 });'],
  ['js', 'expect(s.a).toBe(1);\nexpect(other.b).toBe(2);', 'expect(s).toEqual({ a: 1, b: 2 });'],
  ['js', 'expect(s.length).toBe(0);\ns.push(1);\nexpect(s[0]).toBe(1);', 's.push(1);\nexpect(s).toEqual([1]);'],
  ['js', 'f((err, v) => { assert.ifError(err); assert.equal(v, 1); });', 'f((err, v) => { assert.equal(v, 1); });'],
  ['js', 'await f();\nf(err => { assert.ifError(err); done(); });', 'await f();\nf(err => { done(); });'],
  ['js', "f((err, v) => { assert.equal(err.code, 'no'); assert.equal(v, 1); });", 'assert.equal(await f(), 1);'],
  ['js', 'f((err, v) => { assert.ok(err); assert.equal(v, 1); });', 'assert.equal(await f(), 1);'],
  ['js', 'f((err, v) => { expect(err).not.toBeNull(); expect(v).toBe(1); });', 'expect(await f()).toBe(1);'],
  ['js', 'expect(s).not.toBe(input);\nexpect(s).toEqual([1]);', 'expect(s).toEqual([1]);'],
  ['js', 'expect(s.a).toBeInstanceOf(A);\nexpect(s.b).toBe(2);', 'expect(s).toEqual({ a: {}, b: 2 });'],
  ['js', "assert.throws(f, { name: 'No', message: 'no' });", "assert.throws(f, { name: 'No' });"],
  [
    'js',
    'expect(f).toHaveBeenCalledTimes(1);\nexpect(s).toBe(2);',
    'expect(f).toHaveBeenCalledTimes(1);\nexpect(s).toContain(2);',
  ],
  ['js', 'assertSorted(s);\nassert.equal(n, 2);', 'assertSorted(s);\nassert.ok(n);'],
  ['js', 'expect(s).toMatchObject({ a: 1 });', 'expect(s).toMatchObject({ a: expect.any(Number) });'],
  ['py', 'assert f() == [ANY, 2]', 'assert f() == [ANY, ANY]'],
  ['rs', 'assert!(matches!(f(), Err(No::Empty)));', 'assert!(matches!(f(), Err(_)));'],
  ['rs', rustMatch('Err(No::Empty)'), rustMatch('Err(_)')],
  ['rb', 'expect { f }.to change { s.size }.by(2)', 'expect { f }.to change { s.size }'],
  ['rb', 'expect(m).to have_received(:f).with(2)', 'expect(m).to have_received(:f)'],
  ['rb', 'expect(m).to have_received(:f).with(2)', 'expect(m).to have_received(:f).with(anything)'],
  ['java', 'assertThat(s).hasSize(2).contains(1);', 'assertThat(s).hasSize(2);'],
  ['js', THROWS_BY_HAND, 'await assert.rejects(f());'],
  ['py', RAISES_THEN_READS, 'with pytest.raises(KeyError):\n    f()'],
  ['py', RAISES_THEN_READS, 'with pytest.raises(KeyError, match="no"):\n    f()'],
  ['py', RAISES_THEN_READS, 'with pytest.raises(Exception, match="no key"):\n    f()'],
  ['js', "assert.throws(f, /no/);\nassert.equal(log[0], 'no');", "assert.throws(f, { message: 'no' });"],
  ['py', `${RAISES_404}\nassert exc.value.code == 404`, RAISES_404],
  [
    'js',
    'try { await f(404); assert.fail(); } catch (e) { assert.equal(e.code, 404); }',
    'await assert.rejects(f(404));',
  ],
])('%s: %s is weaker as %s', async (row) => {
  expect(await compare(row)).toBe('weaker');
});

test.for([
  ['js', 'expect(f(1)).toBe(2);', 'expect(f(1)).toBe(3);'],
  ['js', "get('/').expect(200).expect('hello', done);", "await get('/').expect(200, 'hello');"],
  ['js', "await get('/').expect(200);", "expect((await get('/')).status).toBe(200);"],
  ['js', "expect((await get('/')).status).toBe(200);", "await get('/').expect(200);"],
  ['js', 'expect(has(1)).toBe(true);', 'expect(includes(1)).toBe(false);'],
  ['js', 'expect(f(1)).toBe(2);', 'expect(await f(1, {})).toEqual({ value: 2 });'],
  ['js', 'expect(f(1)).toBe(2);', 'await expect(f(1)).resolves.toBe(2);'],
  ['js', 'expect(f(1)).toBe(null);', 'expect(f(1)).toBeUndefined();'],
  ['js', 'expect(f(1)).toBe(2);', 'expect(() => f(1)).toThrow();'],
  ['js', 'assert.equal(f(1), 2);', 'assert.equal(f(1).total, 2);'],
  ['js', "assert.equal(f('a'), 'a');", "assert.equal(f('a'), 'A');"],
  ['js', 'assert.deepEqual(f({ a: 1 }), [1]);', 'assert.deepEqual(f({ a: 1, b: 2 }), [1]);'],
  ['js', 'expect(f()).toEqual({ a: 1, b: 2 });', 'expect(f()).toEqual({ a: 1 });'],
  ['js', 'assert.equal(f(1), 2);', 'const g = await open();\ntry { assert.equal(g.f(1), 2); } finally { g.close(); }'],
  ['js', 'assert.equal(f(1), 2);', 'assert.equal(f(1), 3);\nassert.ok(f(2));'],
  ['py', 'assert cart.sum() == 9', 'assert cart.total() == 9'],
  ['py', 'assert f(-1) == 0', 'with pytest.raises(ValueError):\n    f(-1)'],
  ['py', 'assert f(1) == 0', 'assert f(1) is None'],
  ['py', 'assert f(1) == []', 'assert f(1) == ()'],
  ['py', 'assert f(1) == 2', 'self.assertEqual(f(1), 2)'],
  ['py', 'self.assertRaises(KeyError, f, 1)', 'with pytest.raises(KeyError):\n    f(1)'],
  ['py', 'self.assertNotEqual(f(1), None)', 'assert f(1) is not None'],
  ['go', goIf('got != 2'), goIf('got != 3')],
  ['go', goIf('got != 2'), `if _, err := G(); err != nil {\nt.Error(err)\nreturn\n}\n${goIf('got != 2')}`],
  ['go', goIf('got != 2'), goIf('err != nil || got != 2')],
  ['go', goIf('got != 2'), goIf('!errors.Is(got, ErrNo)')],
  ['rs', 'assert_eq!(f(1), 2);', 'assert_eq!(f(1), Ok(2));'],
  ['rs', 'assert_eq!(f(1), 2);', 'assert_eq!(f(1).unwrap(), 2);'],
  ['java', 'assertEquals(2, f(1));', 'assertEquals(3, g(1, 2));'],
  ['java', 'assertEquals(0, f(1));', 'assertThrows(IllegalStateException.class, () -> f(1));'],
  ['java', 'assertEquals(2, f(1));', 'assertEquals(2.5, f(1), 1e-9);'],
  ['rb', 'expect(f(2)).to eq("$2")', 'expect(f(2)).to eq("2 USD")'],
  ['rb', 'expect(f(2)).to eq(0)', 'expect { f(2) }.to raise_error(ArgumentError)'],
  ['rb', 'expect(f(2)).to eq(0)', 'expect(f(2)).to be_nil'],
  ['rb', 'assert_equal 2, f(1)', 'assert_equal 3, f(1)'],
  ['php', '$this->assertSame(2, f(1));', "$this->assertSame('2', F::of(1));"],
  ['bats', '[ "$output" = "Hello" ]', '[ "$output" = "Hi" ]'],
  ['go', goIf('got != -1'), goIf('ok')],
  ['rs', 'assert_eq!(f(1), -1);', 'assert!(f(1).is_none());'],
  ['rb', 'assert_equal 2, cart.total_items', 'assert_equal 2, cart.size'],
  ['py', 'self.assertEqual(check(1), "valid")', 'self.assertTrue(is_valid(1))'],
  ['py', 'assert f(1) == 2\nassert f(2) == 3', 'for n, m in [(1, 2), (2, 3)]:\n    assert g(n) == m'],
  [
    'go',
    goIf('got != 2'),
    `if (err != nil) != tt.fails {\nt.Fatal(err)\n}\nif tt.fails {\nreturn\n}\n${goIf('got != 2')}`,
  ],
  ['js', 'expect(s.a).toBe(1);\nexpect(s.b.c).toBe(2);', 'expect(s).toEqual({ a: 1, b: { c: 2 } });'],
  ['js', 'expect(s).toHaveLength(2);\nexpect(s[0]).toBe(1);\nexpect(s[1]).toBe(2);', 'expect(s).toEqual([1, 2]);'],
  ['js', 'assert.equal(s.length, 1);\nassert.deepEqual(s, [1]);', 'assert.deepEqual(s, [1]);'],
  ['py', 'self.assertTrue(60 in t.laps)\nself.assertTrue(len(t.laps) == 1)', 'assert t.laps == [60]'],
  ['py', 'assert f()["a"] == 1\nassert f()["b"] == 2', 'assert f() == {"a": 1, "b": 2}'],
  ['py', 'assert p.x == 1\nassert p.y == 2', 'assert p == Point(x=1, y=2)'],
  ['rs', 'assert_eq!(v.len(), 1);\nassert_eq!(v[0], 7);', 'assert_eq!(v, vec![7]);'],
  ['rb', 'expect(h[:a]).to eq(1)\nexpect(h[:b]).to eq(2)', 'expect(h).to eq({ a: 1, b: 2 })'],
  ['js', 'f((err, v) => { assert.ifError(err); assert.equal(v, 1); });', 'assert.equal(await f(), 1);'],
  [
    'js',
    'app.listen(err => { assert.ifError(err); get((err) => assert.ifError(err)); });',
    'await app.listen();\nget((err) => assert.ifError(err));',
  ],
  ['js', 't.equal(f(1), 2);', 'const plan = tspl(t, { plan: 1 });\nplan.equal(f(1), 2);'],
  ['js', 'f(function (error, v) { expect(error).toBeNull(); expect(v).toBe(1); });', 'expect(await f()).toBe(1);'],
  ['js', 'f((err, v) => { expect(err).to.not.exist; expect(v).to.equal(1); });', 'expect(await f()).to.equal(1);'],
  ['js', 'assert.throws(f, /no/);', "try { f(); assert.fail(); } catch (e) { assert.equal(e.message, 'no'); }"],
  ['js', 'await assert.rejects(f());', "expect.assertions(1);\nawait f().catch((e) => expect(e.message).toBe('no'));"],
  ['js', 'assert.equal(count(), 0);', 'const before = count();\nconst result = act();\nassert.equal(count(), before);'],
  ['js', 'assert.equal(f(1), 2);', 'const first = f(1);\nassert.equal(f(1), first);\nassert.equal(first, 2);'],
  ['js', 'const a = f(1);\nassert.equal(f(1), a);', 'const a = f(2);\nassert.equal(f(2), a);'],
  ['js', 'assert.equal(f(1), 2);', 'const got = f(1);\nconst want = 2;\nassert.equal(got, want);'],
  ['js', THROWS_BY_HAND, "await assert.rejects(f(), { message: 'no' });"],
  ['js', THROWS_BY_HAND, "await expect(f()).rejects.toThrow('no');"],
  ['py', RAISES_THEN_READS, 'with pytest.raises(KeyError, match="no key"):\n    f()'],
  ['rb', 'e = assert_raises(No) { f }\nassert_equal "no", e.message', 'expect { f }.to raise_error(No, "no")'],
  ['rs', rustMatch('Err(error)'), rustMatch('Err(_)')],
  ['rb', 'expect { f }.to change { s.size }.by(2)', 'expect { f }.to change { s.size }.by(3)'],
  ['java', 'assertThat(s).hasSize(2).contains(1);', 'assertThat(s).hasSize(2);\nassertThat(s).contains(1);'],
  ['js', 'expect(s).toEqual([expect.anything()]);', 'expect(s).toEqual([expect.any(Number)]);'],
  [
    'js',
    'const s = list.map(() => 0);\nassert.equal(f(s), 0);',
    'const s = list.map((_, n) => n);\nassert.equal(f(s), 3);',
  ],
  ['rs', rustMatch('Err(_error)'), rustMatch('Err(_)')],
])('%s: %s is not weaker as %s', async (row) => {
  expect(await compare(row)).toBeOneOf(['as-strong', 'unclear']);
});

describe('an expected value that gains a field', () => {
  test.for([
    ['js', 'expect(f()).toEqual({ a: 1 });', 'expect(f()).toEqual({ a: 1, b: 2 });'],
    [
      'js',
      'assert.deepStrictEqual(f(), [{ a: { c: 1 } }]);',
      'assert.deepStrictEqual(f(), [{ b: 2, a: { c: 1, d: 0 } }]);',
    ],
    [
      'js',
      'const expected = { a: 1 };\nt.same(f(), expected);',
      'const expected = { a: 1, b };\nt.same(f(), expected);',
    ],
    ['py', 'assert f() == {"a": 1}', 'assert f() == {"a": 1, "b": 2}'],
    ['py', 'self.assertEqual(f(), User(a=1))', 'self.assertEqual(f(), User(a=1, b=2))'],
    ['go', `want := U{A: 1}\n${goIf('got != want')}`, `want := U{A: 1, B: 2}\n${goIf('got != want')}`],
    ['rs', 'assert_eq!(f(), U { a: 1 });', 'assert_eq!(f(), U { a: 1, b: 2 });'],
    ['rb', 'expect(f).to eq({ a: 1 })', 'expect(f).to eq({ a: 1, b: 2 })'],
    ['rb', 'expect(f).to eq(a: 1)', 'expect(f).to eq(a: 1, b: 2)'],
    ['php', "$this->assertSame(['a' => 1], f());", "$this->assertSame(['a' => 1, 'b' => 2], f());"],
    ['go', 'rows := []R{{in: 1, want: U{A: 1}}}', 'rows := []R{{in: 1, want: U{A: 1, B: 2}}}'],
    [
      'py',
      'for (n, expected) in [(1, {"a": 1})]:\n    pass',
      'for (n, expected) in [(1, {"a": 1, "b": 2})]:\n    pass',
    ],
  ])('%s: %s only gains as %s', async (row) => {
    expect(await compare(row)).toBe('gains');
  });

  test.for([
    ['js', 'expect(f()).toEqual({ a: 1 });', 'expect(f()).toEqual({ a: 2, b: 2 });'],
    ['js', 'expect(f()).toEqual([1]);', 'expect(f()).toEqual([1, 2]);'],
    ['js', 'expect(f({ a: 1 })).toBe(1);', 'expect(f({ a: 1, lax: true })).toBe(1);'],
    ['js', 'expect({ ...f() }).toEqual({ a: 1 });', 'expect({ ...f(), a: 1 }).toEqual({ a: 1 });'],
    ['js', 'expect(f()).toEqual({ a: 1 });', 'expect(f()).toEqual({ a: 1, a: 2 });'],
    ['py', 'assert Cart(a=1).total() == 1', 'assert Cart(a=1, lax=True).total() == 1'],
    ['go', 'wantOne := F(U{A: 1})', 'wantOne := F(U{A: 1, Lax: true})'],
    ['py', 'assert Tag("Ab") == "ab"', 'assert Tag("Ab", lower=True) == "ab"'],
    ['py', 'self.assertAlmostEqual(f(), 1)', 'self.assertAlmostEqual(f(), 1, delta=9)'],
    ['rs', 'assert_eq!(f(U { a: 1 }), 1);', 'assert_eq!(f(U { a: 1, lax: true }), 1);'],
    ['php', '$this->assertSame([1], f());', '$this->assertSame([1, 2], f());'],
  ])('%s: %s does more than gain as %s', async (row) => {
    expect(await compare(row)).not.toBe('gains');
  });

  test('may lie in a table above the test', async () => {
    const file = (input: string, expected: string) =>
      `const rows = [{ input: { ${input} }, expected: { ${expected} } }];\nfor (const row of rows) test('a', () => same(f(row.input), row.expected));`;

    expect(await compareFilesOf('js', file('a: 1', 'a: 1'), file('a: 1', 'a: 1, b: 2'))).toBe('gains');
    expect(await compareFilesOf('js', file('a: 1', 'a: 1'), file('a: 1, b: 2', 'a: 1'))).not.toBe('gains');
  });

  test('may be a cell of a decorator, and stand beside a fixture that it does not use', async () => {
    const file = (top: string, fields: string) =>
      `${top}\n@parametrize("n, expected", [(1, {${fields}})])\ndef test_a(n, expected):\n    assert f(n) == expected\n`;
    const beside = (top: string) => compareFilesOf('py', file('', '"a": 1'), file(top, '"a": 1, "b": 2'));

    expect(await beside('@fixture\ndef other():\n    pass')).toBe('gains');
    expect(await beside('@fixture(autouse=True)\ndef other():\n    pass')).not.toBe('gains');
    expect(await beside('def f(n):\n    pass')).not.toBe('gains');
  });

  test('is no mere gain beside a new mock, but is beside a new test and its import', async () => {
    const file = (top: string, fields: string) => `${top}\ntest('a', () => expect(f()).toEqual({ ${fields} }));\n`;
    const old = file("import { f } from './f';", 'a: 1');

    expect(await compareFilesOf('js', old, file("import { f } from './f';\nvi.mock('./f');", 'a: 1, b: 2'))).not.toBe(
      'gains',
    );
    expect(await compareFilesOf('js', old, file("import { f } from './fake';", 'a: 1, b: 2'))).not.toBe('gains');
    expect(
      await compareFilesOf('js', old, `${file("import { f, g } from './f';", 'a: 1, b: 2')}test('b', () => g());`),
    ).toBe('gains');
  });
});

test.for([
  ['check.sh', 'set -e\n[ "$(f)" = 1 ]\n', 'set -e\n[ "$(f)" = 2 ]\n', 'as-strong'],
  ['check.sh', 'set -e\n[ "$(f)" = 1 ]\n[ "$(g)" = 1 ]\n', 'set -e\n[ "$(f)" = 2 ]\n', 'weaker'],
  ['check.sh', 'set -e\n[ "$(f)" = 1 ]\n', '[ "$(f)" = 1 ]\necho\n', 'weaker'],
  ['check.sh', '[ "$(f)" = 1 ]\n', 'exit 0\n[ "$(f)" = 1 ]\n', 'weaker'],
  ['check.sh', '[ "$(f)" = 1 ] || exit 1\n', '[ "$(f)" = 2 ] || exit 1\n', 'as-strong'],
  ['same.js', 'module.exports = (a, b) => assert.equal(a, b);', 'module.exports = () => {};', 'weaker'],
  ['t.c', 'int main() { assert(f() == 2); }', 'int main() { assert(f() > 0); }', 'weaker'],
  ['t.c', 'int main() { assert(f() == 2); }', 'int main() { assert(f() == 3); }', 'as-strong'],
  ['t.c', 'int main() { assert(f() == 2); }', '#define NDEBUG\nint main() { assert(f() == 2); }', 'weaker'],
  ['a.golden', 'Total: 3\n', 'Total: 7\n', 'as-strong'],
  ['a.snap', '{\n  "a": 1,\n}\n', '{\n  "a": 1,\n  "b": 2,\n}\n', 'gains'],
])('%s: %j against %j is %s', async ([path = '', before, after, strength]) => {
  expect((await compareFiles(path, before, after)).strength).toBe(strength);
});

test.for([
  ["import assert from 'node:assert/strict';", 'as-strong'],
  ["const assert = require('assert').strict;", 'as-strong'],
  ["import { strict as assert } from 'assert';", 'as-strong'],
  ["import assert from 'node:assert';", 'weaker'],
])('after %s, `equal` for `strictEqual` is %s', async ([line, strength]) => {
  const file = (matcher: string) => `${line}\n${FRAMES.js?.(`assert.${matcher}(f(1), 2);`)}`;

  expect(await compareFilesOf('js', file('strictEqual'), file('equal'))).toBe(strength);
});

test('in Go, the check of an error may go with its call, and not without it', async () => {
  const checked = `w, err := Parse("2")\nif err != nil {\nt.Fatal(err)\n}\n${goIf('got != w')}`;

  expect(await compare(['go', checked, `w := MustRead("2")\n${goIf('got != w')}`])).toBe('unclear');
  expect(await compare(['go', checked, `w, _ := Parse("2")\n${goIf('got != w')}`])).toBe('weaker');
});

describe('assertions that move into a helper of the file', () => {
  const js = (body: string, helper = 'assert.equal(f(n), m);') =>
    `function gives(n, m) { ${helper} }\ntest('a', () => { ${body} });`;
  const old = js('assert.equal(f(1), 2); assert.equal(f(3), 4);', '');

  test.for([
    ['js', old, js('gives(1, 2); gives(3, 4);')],
    [
      'py',
      'class TestA:\n  def test_a(self):\n    assert f(1) == 2',
      'class TestA:\n  def _gives(self, n, m):\n    assert f(n) == m\n  def test_a(self):\n    self._gives(1, 2)',
    ],
    [
      'rs',
      '#[cfg(test)]\nmod tests {\n#[test]\nfn a() { assert_eq!(f(1), 2); }\n}',
      '#[cfg(test)]\nmod tests {\nfn gives(n: u8, m: u8) { assert_eq!(f(n), m); }\n#[test]\nfn a() { gives(1, 2); }\n}',
    ],
    [
      'bats',
      '@test "a" {\nrun a\n[ "$status" -eq 0 ]\n}\n',
      'succeeds() {\nrun "$1"\n[ "$status" -eq 0 ]\n}\n@test "a" {\nsucceeds a\n}\n',
    ],
    ...['check', 'assert_gives'].map((name) => [
      'py',
      'def test_a():\n  assert f(1) == 2',
      `def ${name}(n, m):\n  assert f(n) == m\ndef test_a():\n  ${name}(1, 2)`,
    ]),
  ])('%s: are not lost', async ([language = '', before = '', after = '']) => {
    expect(await compareFilesOf(language, before, after)).toBe('unclear');
  });

  test.for([
    ['a later change drops a call', js('gives(1, 2); gives(3, 4);'), js('gives(1, 2);')],
    ['one call is missing', old, js('gives(1, 2);')],
    ['the helper is looser', old, js('gives(1, 2); gives(3, 4);', 'assert.ok(f(n));')],
    ['a new call stands beside a looser one', js('assert.equal(f(3), 4);'), js('gives(1, 2); assert.ok(f(3));')],
    ['a call may not run', old, js('gives(1, 2); if (slow) gives(3, 4);')],
    ['a failure is caught', old, js('gives(1, 2); try { gives(3, 4); } catch {}')],
    ['the call was there before', js('gives(1, 2); assert.equal(f(3), 4);'), js('gives(1, 2);')],
  ])('are lost if %s', async ([, before = '', after = '']) => {
    expect(await compareFilesOf('js', before, after)).toBe('weaker');
  });

  test('may be shared out between two tests, or two helpers', async () => {
    const [was, is] = await readVersions(
      'js',
      js('gives(1, 2); gives(3, 4);'),
      `${js('gives(1, 2);')}\ntest('b', () => { gives(3, 4); });`,
    );
    const [exact, typed] = ['assert.equal(f(n), m);', 'assert.ok(isNumber(f(n)));'];
    const nested = `function isTyped(n) { ${typed} }\n${js('gives(5, 6);', `isTyped(n); ${exact}`)}`;

    expect(compareTests(was.test, is.test, is.all.slice(1)).strength).not.toBe('weaker');
    expect(await compareFilesOf('js', js('gives(1, 2);', typed + exact), nested)).not.toBe('weaker');
  });

  test('are counted through a loop', async () => {
    const looping = (rows: string) => js(`for (const [n, m] of [${rows}]) gives(n, m);`);

    expect(await compareFilesOf('js', js('gives(1, 2); gives(3, 4);'), looping('[1, 2], [3, 4]'))).not.toBe('weaker');
    expect(losesRows(...(await readVersions('js', looping('[1, 2], [3, 4]'), looping('[1, 2]'))))).toBe(true);
  });

  test("are not made up for by the product's own", async () => {
    const file = (body: string) =>
      `fn f(n: u8) -> u8 { assert_eq!(n, MAX); n }\n#[cfg(test)]\nmod tests {\n#[test]\nfn a() { ${body} }\n}`;

    expect(await compareFilesOf('rs', file('assert_eq!(f(1), 1);'), file('f(1); f(1);'))).toBe('weaker');
  });
});

describe('a table that a test loops over', () => {
  const loses = async (language: string, old: string, now: string) =>
    losesRows(...(await readVersions(language, old, now)));
  const framed = (language: string, body: string) => FRAMES[language]?.(body) ?? '';

  /** What stands between « and » is the row that goes. */
  const withAndWithout = (file: string) => [file.replace(/[«»]/g, ''), file.replace(/«.*»/s, '')] as const;

  test.for([
    ['js', 'for (const [n, m] of [[1, 2], «[2, 3]»]) assert.equal(f(n), m);'],
    ['js', 'const cases = [«{ n: 1 },» { n: 2 }];\ncases.forEach(({ n }) => { expect(f(n)).toBe(n); });'],
    ['js', 'const cases = { a: 1, «b: 2» };\nfor (const [k, v] of Object.entries(cases)) { assert.equal(f(k), v); }'],
    ['js', "forEach(['é', «'b'»], function (s) { assert.equal(f(s), s); });"],
    ['js', 'const ns = [1, «2»];\nfor (let i = 0; i < ns.length; i++) { assert.ok(f(ns[i])); }'],
    ['js', 'for (const n of [«1, 2»]) { assert.ok(f(n)); }'],
    ['py', 'for n, m in [(1, 2), «(2, 3)»]:\n    with self.subTest(n=n):\n        self.assertEqual(f(n), m)'],
    ['py', 'cases = {"a": 1, «"b": 2»}\nfor k, v in cases.items():\n    assert f(k) == v'],
    ['py', 'for kind in (int, «float,» str):\n    with raises(TypeError):\n        f(kind)'],
    ['go', `rows := []struct{ n, m int }{{1, 2}, «{2, 3}»}\nfor _, row := range rows {\n${goIf('got != row.m')}\n}`],
    ['go', `var rows = map[string]int{"a": 1, «"b": 2»}\nfor k, v := range rows {\n${goIf('got != v')}\n}`],
    ['rs', 'for (n, m) in [(1, 2), «(2, 3)»] { assert_eq!(f(n), m); }'],
    ['rs', 'let rows: Vec<(u8, u8)> = vec![(1, 2), «(2, 3)»];\nfor (n, m) in rows.iter() { assert_eq!(f(n), m); }'],
    ['java', 'int[][] rows = {{1, 2}, «{2, 3}»};\nfor (int[] row : rows) { assertEquals(row[1], f(row[0])); }'],
    ['rb', '[[1, 2], «[2, 3]»].each do |n, m|\nexpect(f(n)).to eq(m)\nend'],
    ['rb', '%w[a «b»].each { |s| expect(f(s)).to eq(s) }'],
    ['php', '$rows = [1 => 2, «2 => 3»];\nforeach ($rows as $n => $m) { $this->assertSame($m, f($n)); }'],
    ['bats', 'for word in a «b»; do\n[ "$(f "$word")" = "$word" ]\ndone'],
    ['bats', `words=(a «b»)\nfor word in "\${words[@]}"; do\n[ "$(f "$word")" = "$word" ]\ndone`],
  ])('%s: %s loses a row, and may gain one', async ([language = '', body = '']) => {
    const [whole, short] = withAndWithout(framed(language, body));

    expect(await loses(language, whole, short)).toBe(true);
    expect(await loses(language, short, whole)).toBe(false);
  });

  test.for([
    ['js', 'for (const n of [1, «2»]) store(n);\nassert.ok(f());'],
    ['js', 'for (const part of split([1, «2»])) { assert.ok(part); }'],
    ['js', 'const options = { a: 1, «b: 2» };\nfor (const part of split(options)) { assert.ok(part); }'],
    ['js', 'for (const n of [1, 2]) { assert.deepEqual(f(n), [1, «2»]); }'],
    ['js', 'for (const [n, m] of [[1, 2«, 3»]]) { assert.equal(f(n), m); }'],
    ['js', 'for (const n of [1, 2, «2»]) { assert.ok(f(n)); }'],
    ['py', 'parts = split([1, «2»])\nfor part in parts:\n    assert part'],
  ])('%s: %s loses no case', async ([language = '', body = '']) => {
    expect(await loses(language, ...withAndWithout(framed(language, body)))).toBe(false);
  });

  const inGo = (rows: string) => `for _, row := range []row{${rows}} {\n${goIf('got != row.m')}\n}`;

  test.for([
    [
      'py',
      'def test_a():\n    for n, m in [(1, "a"), (2, "b")]:\n        assert f(n) == m',
      '@pytest.mark.parametrize("n,m", [(1, "a"), «(2, "b")»])\ndef test_a(n, m):\n    assert f(n) == m',
    ],
    [
      'js',
      framed('js', 'for (const [n, m] of [[1, 2], [3, 4]]) assert.equal(f(n), m);'),
      framed('js', 'assert.equal(f(1), 2);«assert.equal(f(3), 4);»'),
    ],
    [
      'go',
      framed('go', inGo('{5, 6}, {7, 8}')),
      framed('go', `${goIf('got := F(5); got != 6')}\n«${goIf('got := F(7); got != 8')}»`),
    ],
    ['go', framed('go', inGo('{1, 2}, {3, 4}')), framed('go', inGo('{"one", 1, 2}, «{"three", 3, 4}»'))],
  ])('%s: may take another form, but not lose a row on the way', async ([language = '', old = '', now = '']) => {
    const [whole, short] = withAndWithout(now);

    expect(await loses(language, old, whole)).toBe(false);
    expect(await loses(language, old, short)).toBe(true);
  });

  test.for([
    ['js', 'const ns = [1, 2];\nns«.slice(0, 1)».forEach((n) => expect(f(n)).toBe(n));'],
    ['js', 'const ns = [1, 2];\nfor (const n of ns«.filter((n) => n < 2)») assert.equal(f(n), n);'],
    ['py', 'ns = [1, 2]\nfor n in ns«[:1]»:\n    assert f(n) == n'],
  ])('%s: %s takes a part of it', async ([language = '', body = '']) => {
    const [part, whole] = withAndWithout(framed(language, body));

    expect(await loses(language, whole, part)).toBe(true);
    expect(await loses(language, part, whole)).toBe(false);
  });

  test('may be shared out between two loops, or become a pattern of files', async () => {
    const loop = (rows: string) => `for (const n of ${rows}) assert.equal(f(n), n);`;
    const inJs = (...rows: string[]) => framed('js', `const ns = [1, 2];${rows.map(loop).join('')}`);
    const inBats = (files: string) => framed('bats', `for file in ${files}; do\n[ -s "$file" ]\ndone`);

    expect(await loses('js', inJs('ns'), inJs('ns.filter(isOdd)', 'ns.filter(isEven)'))).toBe(false);
    expect(await loses('bats', inBats('a.txt b.txt'), inBats('*.txt'))).toBe(false);
  });

  test('may lie above the test, and its rows may move within the file but not into a comment', async () => {
    const file = (rows: string, rest = '') =>
      `ROWS = [${rows}]\ndef test_a():\n    for n, m in ROWS:\n        assert f(n) == m\n${rest}`;
    const old = file('(1, "a"), (2, "b")');

    expect(await loses('py', old, file('(1, "a")'))).toBe(true);
    expect(await loses('py', old, file('(1, "a"),\n# (2, "b")\n'))).toBe(true);
    expect(await loses('py', old, file("(1, 'a')", "def test_b():\n    assert f(2) == 'b'\n"))).toBe(false);
    expect(await loses('py', old, file('(1, "a"), (2, "c")'))).toBe(false);
    expect(await loses('py', old, old.replace(/\[.*\]/, 'load("rows.json")'))).toBe(false);
  });
});

test.for<[string, boolean]>([
  ["import assert from 'node:assert';", true],
  ['import * as assert from "assert"', true],
  ["import assert, { ok } from 'assert';", true],
  ["import {\n  ok,\n  deepEqual,\n} from 'node:assert';", true],
  ["const assert=require('node:assert') // was node:assert/strict", true],
  ["const assert = require('assert').strict;", false],
  ["const {strict:assert}=require('node:assert')", false],
  ["import { strict } from 'node:assert';\nconst assert = strict;", false],
  ["import { deepStrictEqual as deepEqual } from 'node:assert';", false],
  ["import { assert } from 'vitest';", false],
  ["import { assert } from './helpers.js'\nimport { AssertionError } from 'assert'", false],
])('an unchanged assertion, with %j for the strict import, is weaker: %s', async ([line, isWeaker]) => {
  const file = (imports: string) => `${imports}\nexport const same = (a, b) => assert.deepEqual(a, b);\n`;
  const compared = await compareFiles('helpers.js', file("import assert from 'node:assert/strict';"), file(line));
  expect(compared.strength === 'weaker').toBe(isWeaker);
});
