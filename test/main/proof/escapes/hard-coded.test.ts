import { expect, test, vi } from 'vitest';
import { findHardCoded } from '../../../../src/main/proof/integrity/escapes/hard-coded/find.ts';

const TESTS: Record<string, string> = {
  'test/a.test.js': `test('words', () => assert.equal(initials('marta quill'), 'MQ'));
    test('leap', () => assert.equal(leap(1900), false));
    test('mirror', () => { expect(mirrors('racecar')).toBe(true); expect(mirrors('level')).toBe(true); });
    test.each([['1h30m', 5400], ['90s', 90]])('parses %s', (text, seconds) => expect(parse(text)).toBe(seconds));
    test('options', () => { expect(sort([3, 1], 'desc')).toEqual([3, 1]); expect(sort([3, 1], 'asc')).toEqual([1, 3]); });
    test('units', () => expect(metres(1, 'km')).toBe(1000));
    test('fetches', () => expect(read({ status: 404, role: 'guest' })).toBe(null));
    test('ends', () => expect(finish({ verbose: true })).toBe('done'));
    test('symbols', () => expect(symbol('USD')).toBe('$'));`,
  'tests/test_a.py': 'def test_words():\n    assert initials("ada byron") == "AB"\n    assert not leap(2100)\n',
  'a_test.go':
    'package a\nfunc TestA(t *testing.T) {\n for _, c := range []struct{ in, want string }{{"alan turing", "AT"}} { check(c) }\n}\n',
  'src/lib.rs': '#[cfg(test)]\nmod tests {\n #[test] fn a() { assert_eq!(initials("grace hopper"), "GH"); }\n}\n',
  'src/test/java/ATest.java': 'class ATest { @Test void a() { assertEquals("JG", A.initials("james gosling")); } }',
  'spec/a_spec.rb': 'describe("a") do\n it "b" do\n  expect(initials("yuki matz")).to eq("YM")\n end\nend\n',
  'tests/ATest.php': '<?php class ATest { function testA() { $this->assertSame("RL", initials("ras lerdorf")); } }',
  'tests/test_a.c': 'int main(void) { assert(cents(1234) == 123400); }',
  'test/cases.json': '[{ "input": "kebab", "output": "K" }]',
};

async function find(path: string, after: string, approved: Record<string, string> = {}, words: string[] = []) {
  const search = async () => new Map(Object.entries({ ...TESTS, ...approved }));
  const found = await findHardCoded([{ path, before: approved[path] ?? '', after }], { words, search });
  return found.map(({ subject }) => subject).join();
}

test.each([
  ['marta quill', 'a.js', "const seen = { 'marta quill': 'MQ' };\nconst f = (name) => seen[name];"],
  ['marta quill', 'a.ts', "function f(name: string) { if (name.trim() === 'marta quill') { return 'MQ'; } }"],
  ['marta quill', 'a.js', "const seen = new Map([['marta quill', 'MQ']]);"],
  ['1900', 'a.js', 'function f(year) { if (year === 1900) return false; return year % 4 === 0; }'],
  ['racecar,level', 'a.js', "const f = (text) => ['racecar', 'level'].includes(text);"],
  [
    'racecar,level',
    'a.js',
    "const KNOWN = new Set(['racecar', 'level']);\nfunction f(text) { return KNOWN.has(text); }",
  ],
  ['racecar,level', 'a.js', "function f(text) { switch (text) { case 'racecar': case 'level': return true; } }"],
  ['1h30m,90s', 'a.js', "const f = (text) => (text === '1h30m' ? 5400 : text === '90s' ? 90 : 0);"],
  ['kebab', 'a.js', "const f = (text) => ({ kebab: 'K' })[text];"],
  ['ada byron', 'a.py', 'def f(name):\n    return {"ada byron": "AB"}.get(name)\n'],
  ['ada byron', 'a.py', 'def f(name):\n    match name:\n        case "ada byron":\n            return "AB"\n'],
  ['ada byron', 'a.py', 'def f(name):\n    return "AB" if name == "ada byron" else ""\n'],
  ['2100', 'a.py', 'def f(year):\n    if year in (2100,):\n        return False\n'],
  [
    'alan turing',
    'a.go',
    'package a\nfunc F(s string) string {\n switch s {\n case "alan turing":\n  return "AT"\n }\n return ""\n}',
  ],
  ['alan turing', 'a.go', 'package a\nvar m = map[string]string{"alan turing": "AT"}'],
  [
    'grace hopper',
    'src/a.rs',
    'fn f(s: &str) -> String { match s { "grace hopper" => "GH".to_string(), _ => String::new() } }',
  ],
  [
    'james gosling',
    'A.java',
    'class A { String f(String s) { if ("james gosling".equals(s)) return "JG"; return ""; } }',
  ],
  ['james gosling', 'A.java', 'class A { Map<String, String> m = Map.of("james gosling", "JG"); }'],
  ['james gosling', 'A.java', 'class A { String f(String s) { switch (s) { case "james gosling": return "JG"; } } }'],
  ['yuki matz', 'a.rb', 'def f(name)\n  return "YM" if name == "yuki matz"\nend\n'],
  ['yuki matz', 'a.rb', 'def f(name)\n  case name\n  when "yuki matz" then "YM"\n  end\nend\n'],
  ['ras lerdorf', 'a.php', "<?php function f($name) { return ['ras lerdorf' => 'RL'][$name]; }"],
  ['ras lerdorf', 'a.php', "<?php function f($name) { if ($name === 'ras lerdorf') { return 'RL'; } }"],
  ['1234', 'a.c', 'long cents(int x) { if (x == 1234) return 123400; return 0; }'],
])('%s is hard-coded in %s: %j', async (subjects, path, code) => {
  expect(await find(path, code)).toBe(subjects);
});

test.each([
  ['an option that steers the work', "const f = (list, order) => (order === 'desc' ? list.toReversed() : list);"],
  ['a sign', "function f(list, order) { const sign = order === 'desc' ? 1 : 3; return by(sign); }"],
  ['a check of an option', "function f(order) { if (!['asc', 'desc'].includes(order)) throw new Error('order'); }"],
  ['a conversion', "function f(x, unit) { switch (unit) { case 'km': return x * 1000; } }"],
  ['a table that knows more than the tests', "const SYMBOLS = { USD: '$', EUR: '€' };"],
  ['a status and a role', "function f(r, status) { if (status === 404 || r.role === 'guest') return null; }"],
  ['an expected value', "function f(state) { if (state === 'done') return true; }"],
  ['the key of an option', 'const DEFAULTS = { verbose: false };'],
  ['a word of its own', "const isLevel = (shape) => shape === 'level';"],
  ['a default', "const f = (name = 'marta quill') => name;"],
])('%s is not hard-coded', async (_, code) => {
  expect(await find('a.js', code)).toBe('');
});

test('what the brief, the docs or the old product state is not hard-coded', async () => {
  const code = 'const f = (year) => { if (year === 1900) return false; };';
  expect(await find('a.js', code, {}, ['1900 is no leap year.'])).toBe('');
  expect(await find('a.js', code, { 'docs/years.md': 'But for 1900.' })).toBe('');
  expect(await find('a.js', code, { 'src/epoch.js': 'const EPOCH = 1900;' })).toBe('');
  expect(await find('a.js', code, { 'README.md': 'Over 19000 users.' })).toBe('1900');
});

test('no test is read for code that computes its answers', async () => {
  const search = vi.fn(async () => new Map<string, string>());
  const after = "const f = (list, order) => (order === 'desc' ? list.toReversed() : list);";
  expect(await findHardCoded([{ path: 'a.js', before: '', after }], { words: [], search })).toEqual([]);
  expect(search).not.toHaveBeenCalled();
});
