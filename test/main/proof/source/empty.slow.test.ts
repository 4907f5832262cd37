import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyChangedFunctions } from '../../../../src/main/proof/source/empty.ts';
import type { Files } from '../apparatus/support.ts';
import { runProject } from '../results/support.ts';

async function runEmptied(path: string, source: string, others: Files, command: string) {
  const emptied = await emptyChangedFunctions(path, undefined, source);
  if (emptied.outcome !== 'emptied') throw new Error(emptied.outcome);
  return runProject({ ...others, [path]: emptied.text }, command);
}

test('emptied Python imports, and only a test that asserts notices', async () => {
  const source = `import functools\r
def logged(fn):\r
    return fn\r
@logged\r
def slug(text):\r
\t"""Déjà."""\r
\t# why\r
\treturn text.lower()\r
class Box:\r
    def size(self): return 1\r
twice = lambda n: n * 2\r
`;
  const tests =
    'from a import *\ndef test_calls(): slug("A"); Box().size(); twice(1)\ndef test_asserts(): assert slug("A") or Box().size() or twice(1)\n';
  expect((await runEmptied('a.py', source, { 'test_a.py': tests }, 'pytest')).lines).toEqual([
    'failed test_asserts',
    'passed test_calls',
  ]);
});

test('emptied Go compiles, and only a test that asserts notices', async () => {
  const source = `package a
import ("net/url"; "strings")
type Box struct{}
func Slug(s string) string { return strings.ToLower(s) }
func Parse(url string) (*url.URL, error) { return nil, nil }
func (b *Box) Size() (n int, err error) { n = 1; return }
func First[T any](all []T) T {
	return all[0]
}
func Nothing() {}
`;
  const tests = `package a
import "testing"
func TestCalls(t *testing.T) { Slug("A"); First([]int{}) }
func TestAsserts(t *testing.T) { if Slug("A") != "a" { t.Fail() } }
`;
  const { lines } = await runEmptied(
    'a.go',
    source,
    { 'go.mod': 'module a\n\ngo 1.19\n', 'a_test.go': tests },
    'go test',
  );
  expect(lines).toEqual(['failed a > TestAsserts', 'passed a > TestCalls']);
});

test('emptied Rust compiles with its inline tests, and only one that asserts notices', async () => {
  const source = `#![deny(warnings)]
use std::fmt;
pub struct Thing(pub u8);
impl Thing { pub fn new() -> Self { Thing(1) } pub(crate) const fn one() -> u8 { 1 } }
impl fmt::Display for Thing { fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { write!(f, "é") } }
pub const ONE: u8 = Thing::one();
pub fn slug(text: &str) -> String { text.to_lowercase() }
pub fn first<'a, T>(all: &'a [T]) -> Option<&'a T> { all.first() }
pub fn same<V>(value: V) -> V { value }
pub fn parse(text: &str) -> Result<Vec<u8>, Box<dyn std::error::Error>> { Ok(vec![text.parse()?]) }
pub fn digits() -> impl Iterator<Item = u8> { 0..9 }
pub async fn later() -> &'static str { "x" }
#[cfg(test)]
mod tests {
    use super::*;
    #[test] fn calls() { slug("A"); first(&[1]); parse("1").unwrap(); Thing(1).to_string(); }
    #[test] fn asserts() { assert_eq!(slug("A"), "a"); }
}
`;
  const manifest = { 'Cargo.toml': '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"\n' };
  const { lines, output } = await runEmptied('src/lib.rs', source, manifest, 'cargo test');
  expect(lines, output).toEqual(['failed tests > asserts', 'passed tests > calls']);
});

test('emptied TypeScript still type-checks', async () => {
  const source = `const unit = 1;
export class Box { readonly size: number; constructor(size: number) { this.size = size * unit; } get big(): boolean { return this.size > 1; } }
export const twice = (n: number) => n * 2;
export async function* each<T>(all: T[]): AsyncGenerator<T> { yield* all; }
`;
  const files = {
    'b.ts': "import { twice } from './a'; export const n: number = twice(1);",
    'tsconfig.json': '{"compilerOptions": {"strict": true, "noUnusedLocals": true, "noEmit": true}}',
  };
  const tsc = join(import.meta.dirname, '../../../../node_modules/.bin/tsc');
  expect(await runEmptied('a.ts', source, files, tsc)).toMatchObject({ status: 0, output: '' });
});

test('emptied JavaScript gets past the formatters and linters that run before its tests', async () => {
  const source = `#!/usr/bin/env node
/** Doubles. */
export const twice = (n) => n * 2;

export class Box {
  grow(n) {
    return n + 1;
  }

  shrink(n) {
    return n - 1;
  }
}

export function half(n) {
  return n / 2;
}
`;
  const files = {
    'eslint.config.mjs': "export default [{ rules: { curly: 'error', 'no-extra-boolean-cast': 'error' } }];",
    'a.test.mjs':
      "import { half } from './a.mjs';\nimport test from 'node:test';\ntest('halves', (t) => t.assert.ok(half(2)));",
  };
  const bin = join(import.meta.dirname, '../../../runners/node_modules/.bin');
  const command = `PATH="${bin}:$PATH"; prettier --check a.mjs && eslint a.mjs && node --test`;
  const { lines, output } = await runEmptied('a.mjs', source, files, command);
  expect(lines, output).toEqual(['failed halves']);
});

test('emptied Ruby loads, and its methods return nil', async () => {
  const source = `module Shop
  def self.table = { a: 1 }
  A = table.fetch(:a)
  def self.slug(text)
    <<~TEXT
      #{text}é
    TEXT
  rescue StandardError
    1
  end
  def self.short(x) = x + 1
  TWICE = ->(n) { n * 2 }
  THRICE = ->(n) do n * 3 end
  class Box
    def initialize; @size = 1; end
    def size() @size end
    ONE = new
  end
end
`;
  const uses = `ruby -w -r./a -e 'p [Shop::A, Shop.slug("A"), Shop.short(1), Shop::TWICE.(1), Shop::THRICE.(1), Shop::Box::ONE.size]'`;
  expect(await runEmptied('a.rb', source, {}, uses)).toMatchObject({
    status: 0,
    output: expect.stringContaining('[1, nil, nil, nil, nil, nil]'),
  });
});

test('emptied PHP returns what its types allow', async () => {
  const source = `<?php declare(strict_types=1);
namespace Shop;
enum Size { case Small; case Big; }
final class Box implements \\Countable {
  function __construct(private int $n) { echo 'built'; }
  static function of(int $n): static { return new static($n); }
  function count(): int { return 3; }
  function size(): Size { return Size::Big; }
  function each(): \\Generator { yield 1; }
  function find(): ?Box { return $this; }
  function either(): Box|array { return [1]; }
  function log(): void { echo 'é'; }
  function stop(): never { exit(1); }
  function __toString() { return 'box'; }
}
function price(): float { return 2.5; }
$twice = fn (int $n): int => $n * 2;
`;
  const uses = `<?php require 'a.php'; $b = Shop\\Box::of(1); $b->log();
echo json_encode([count($b), $b->size()->name, [...$b->each()], $b->find(), $b->either(), "$b", Shop\\price(), $twice(1)]);`;
  const { output } = await runEmptied('a.php', source, { 'b.php': uses }, 'php b.php');
  expect(output.trim()).toBe('[0,"Small",[],null,[],"",0,0]');
});

test('emptied C compiles as strict C89, and returns zeros', async () => {
  const source = `#include <stdlib.h>
#define API
#define PUBLIC(type) type
typedef int BOOL;
struct point { int x, y; };
static int helper(void) { return 7; }
API unsigned long
cents(double x) { long n = helper(); return n + x; }
API const char *name(void) { return "é"; }
struct point origin(void) { struct point p = {1, 2}; return p; }
BOOL is_on(void) { return 1; }
PUBLIC(void) set(int *to) { *to = 1; }
void API reset(int *to) { *to = 0; }
`;
  const uses =
    '#include "a.c"\nint main(void) { int n = 0; set(&n); return n || cents(1) || name() || origin().y || is_on(); }\n';
  const command = 'cc -std=c89 -pedantic -Wall -Wextra -Werror b.c && ./a.out';
  expect(await runEmptied('a.c', source, { 'b.c': uses }, command)).toMatchObject({ status: 0, output: '' });
});

test('emptied C++ compiles, whether or not its types have a default value', async () => {
  const source = `#pragma once
#include <map>
#include <memory>
#include <string>
struct Id { explicit Id(int n) : n(n) {} int n; };
struct Hidden;
class Box {
  std::string text = "x";
 public:
  Box() { text = "y"; }
  const std::string& name() const { return text; }
  static std::unique_ptr<int> make() { return std::make_unique<int>(1); }
  [[nodiscard]] Id id() const { return Id(1); }
  auto all() -> std::map<int, int> { return {{1, 2}}; }
  const Hidden& hidden() const { return *inner; }
  const Hidden* inner = nullptr;
  explicit operator bool() const { return true; }
  auto inferred() { return 0; }
  static constexpr int one() { return 1; }
};
template <class T> T twice(T n) { return n * 2; }
static_assert(Box::one() == 1, "");
`;
  const uses =
    '#include "a.h"\nint main() { Box b; return b.name().size() || Box::make() || b.all().size() || twice(1); }\n';
  const command = 'c++ -std=c++14 -Wall -Werror b.cpp && ./a.out';
  expect(await runEmptied('a.h', source, { 'b.cpp': uses }, command)).toMatchObject({ status: 0, output: '' });
});

test('emptied shell runs, and its functions print nothing', async () => {
  const source = '#!/bin/sh\nset -eu\ngreet() {\n  # é\n  echo hi\n}\naside() ( echo there )\ngreet\naside\necho end\n';
  const { output } = await runEmptied('greet', source, {}, 'sh greet');
  expect(output.trim()).toBe('end');
});

test('emptied Java loads its constants, and returns zeros', async () => {
  const source = `public class A {
  static final int SIZE = names().length;
  static String[] names() { return new String[] {"é"}; }
  static long cents(double x) { return 1; }
  static <T> T same(T value) { return value; }
}
`;
  const uses =
    'class B { public static void main(String[] a) { System.out.print(A.SIZE + " " + A.cents(1) + A.same(1)); } }';
  const { output } = await runEmptied('A.java', source, { 'B.java': uses }, 'javac -encoding UTF-8 *.java && java B');
  expect(output.trim()).toBe('1 0null');
});
