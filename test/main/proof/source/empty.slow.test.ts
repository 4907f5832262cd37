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
