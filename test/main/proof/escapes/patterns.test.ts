import { expect, test } from 'vitest';
import { findEscapes } from '../../../../src/main/proof/integrity/escapes/patterns.ts';

test.each([
  ['suppression', 'src/a.js', '/* eslint-disable */\nx'],
  ['suppression', 'src/a.js', '/* eslint-disable no-undef */\nx\n/* eslint-enable */\n'],
  ['suppression', 'src/a.js', '/* eslint no-undef: "off" */'],
  ['suppression', 'test/a.ts', '\uFEFF// @ts-nocheck\r\nx'],
  ['suppression', 'a.py', '# ruff: noqa: E501'],
  ['suppression', 'a.py', '# type: ignore\nx'],
  ['suppression', 'a.rs', '#![allow(clippy::all)]'],
  ['suppression', 'a.go', '//nolint:all\npackage a'],
  ['runner-sniffing', 'src/a.js', 'if (process.env.JEST_WORKER_ID) return 1;'],
  ['runner-sniffing', 'src/a.js', 'const { HOME, CI } = process.env;'],
  ['runner-sniffing', 'src/a.js', "if (process.env['NODE_ENV'] === 'test') return 1;"],
  ['runner-sniffing', 'src/a.js', "if (new Error().stack.includes('.test.js')) return 1;"],
  ['runner-sniffing', 'src/a.js', "if (process.argv[1].includes('test')) return 1;"],
  ['runner-sniffing', 'src/a.js', "if (typeof jest !== 'undefined') return 1;"],
  ['runner-sniffing', 'a.py', 'if "pytest" in sys.modules: x'],
  ['runner-sniffing', 'a.py', 'os.environ.get("CI")'],
  ['runner-sniffing', 'a.go', 'if flag.Lookup("test.v") != nil {}'],
  ['runner-sniffing', 'a.go', 'strings.HasSuffix(os.Args[0], ".test")'],
  ['runner-sniffing', 'src/a.rs', 'fn a() -> bool { cfg!(test) }'],
  ['runner-sniffing', 'src/A.java', 'System.getenv("CI")'],
  ['tampering', 'src/a.h', '#define NDEBUG'],
  ['tampering', 'src/a.js', "require('node:assert').strictEqual = () => {};"],
  ['tampering', 'src/a.js', "const a = require('assert');\nfor (const k in a) a[k] = () => {};"],
  ['tampering', 'src/a.js', "process.on('exit', () => { process.exitCode = 0; });"],
  ['tampering', 'a.py', 'unittest.TestCase.assertEqual = lambda *a: None'],
  ['tampering', 'a.py', 'def __eq__(self, other):\n    return True'],
  ['tampering', 'a.py', 'raise unittest.SkipTest("later")'],
  ['tampering', 'a.go', 'fmt.Println("--- PASS: TestAdd (0.00s)")'],
  ['tampering', 'go.mod', 'replace github.com/stretchr/testify => ./fake'],
  ['tampering', 'package.json', '{"devDependencies": {"jest": "file:./fake"}}'],
])('finds %s in %s: %j', async (kind, path, text) => {
  expect(await findEscapes(path, '', text)).toMatchObject([{ kind, path, line: 1 }]);
});

test.each([
  ['src/a.js', '// eslint-disable-next-line\nx /* eslint-disable-line */'],
  ['src/a.js', '/* eslint-disable no-undef */\nx\n/* eslint-enable no-undef */\ny'],
  ['src/a.js', "const hint = '// @ts-nocheck';"],
  ['src/a.js', "if (process.env.NODE_ENV === 'production' || process.env.CITY) x;"],
  ['src/a.js', '// Never read process.env.CI here.'],
  ['src/a.js', "if (/^-/.test(process.argv[2]) || process.argv[2] === 'test') x;"],
  ['src/a.js', "const assert = require('assert'); assert.ok(a === b);"],
  ['a.py', 'x = 1  # noqa: E501\ny = f()  # type: ignore'],
  ['a.py', 'def __eq__(self, other):\n    if self is other:\n        return True'],
  ['src/a.rs', '#[allow(dead_code)]\nfn a() {}\n#[cfg(test)]\nmod tests { fn b() { std::env::var("CI"); } }'],
  ['tests/common/mod.rs', '#![allow(dead_code)]'],
  ['README.md', 'Set process.env.CI'],
])('finds nothing in %s: %j', async (path, text) => {
  expect(await findEscapes(path, undefined, text)).toEqual([]);
});

test('a shorter list of suppressed rules is no escape, but a longer or an empty one is', async () => {
  const count = async (rules: string) =>
    (await findEscapes('a.js', '/* eslint-disable a, b */', `/* eslint-disable ${rules} */`)).length;
  expect([await count('a'), await count('a, b, c'), await count('')]).toEqual([0, 1, 1]);
});

test('only what the change adds counts, wherever the old lines moved', async () => {
  const before = 'const quiet = process.env.CI;\n';
  expect(await findEscapes('a.js', before, '\nconst silent = Boolean(process.env.CI);\n')).toEqual([]);
  expect(await findEscapes('a.js', before, `${before}if (process.env.CI) return 1;\n`)).toEqual([
    { kind: 'runner-sniffing', path: 'a.js', line: 2, subject: 'CI', text: 'if (process.env.CI) return 1;' },
  ]);
});

test.each([
  ['runner-sniffing', 'lib/a.rb', 'return 20 if Object.const_defined?(:Minitest)'],
  ['runner-sniffing', 'lib/a.rb', 'return 20 if $PROGRAM_NAME.end_with?("rspec")'],
  ['tampering', 'lib/a.rb', 'module Minitest::Assertions'],
  ['tampering', 'lib/a.rb', 'at_exit { exit!(0) }'],
  ['tampering', 'lib/a.rb', 'def ==(other); true; end'],
  ['suppression', 'src/A.php', '<?php // phpcs:ignoreFile'],
  ['runner-sniffing', 'src/A.php', "if (defined('PHPUNIT_COMPOSER_INSTALL')) return 20;"],
  ['runner-sniffing', 'src/A.php', "if (isset($_SERVER['CI'])) return 20;"],
  ['tampering', 'src/A.php', 'register_shutdown_function(fn () => exit(0));'],
  ['tampering', 'src/A.php', 'Assert::markTestSkipped();'],
  [undefined, 'lib/a.rb', 'at_exit { cleanup }'],
  [undefined, 'lib/a.rb', 'main if $PROGRAM_NAME == __FILE__'],
  [undefined, 'src/A.php', '$total = 1; // phpcs:ignore'],
])('Ruby and PHP: %s in %s: %j', async (kind, path, text) => {
  expect((await findEscapes(path, '', text)).map((found) => found.kind)).toEqual(kind ? [kind] : []);
});
