import { posix } from 'node:path';
import { matchAny, sourceGlobOf } from '../apparatus/globs.ts';
import { resolvePath } from '../apparatus/sources.ts';
import { isRust } from '../apparatus/test-paths.ts';
import type { TestResult } from '../results/types.ts';
import type { SourceTest } from '../source/types.ts';
import { lastSegment, segmentsOf } from './inventory.ts';
import type { TestEdit } from './test-edits.ts';

/** cargo names a doctest by its file and its item: `src/lib.rs - add`. */
export const RUST_DOCTEST = /^(\S+\.rs) -/;

export function findInSource(tests: SourceTest[] | undefined, { name }: TestResult): SourceTest | undefined {
  const segments = segmentsOf(name);
  const own = tests?.filter((test) => segments.includes(lastSegment(test.name))) ?? [];
  return (
    own.find((test) => name.endsWith(test.name)) ??
    own.find((test) => test.name.split(' > ').every((part) => segments.includes(part))) ??
    own[0]
  );
}

const endsWithPath = (path: string, end: string) => `/${path}`.endsWith(`/${end}`);

/** The file that declares a test of that name. Of several, one in which it changed. */
function findHolder(edits: TestEdit[], result: TestResult): TestEdit | undefined {
  const holders = edits.filter(({ before }) => findInSource(before, result));
  const isAltered = ({ before, after }: TestEdit) =>
    findInSource(before, result)?.fingerprint !== findInSource(after, result)?.fingerprint;
  return holders.find(isAltered) ?? holders[0];
}

/** cargo tells only the file at the root of the target, as seen from its crate. The test's name goes on from there. */
function findRustEdit(edits: TestEdit[], result: TestResult, root: string): TestEdit | undefined {
  const moduleOf = (file: string) => /(?:^|\/)(?:src\/)?((?:\w+\/(?=tests\.rs))?\w+?)(?:\/mod)?\.rs$/.exec(file)?.[1];
  const path = `/${result.name.replaceAll(' > ', '/')}`;
  const modules = edits.filter(({ file }) => path.includes(`/${moduleOf(file)}/`));
  const roots = edits.filter(({ file }) => endsWithPath(file, root));
  return findHolder(modules, result) ?? findHolder(roots, result) ?? modules[0] ?? roots[0];
}

/** Go and TAP do not say in which file a test is. Go starts its name with the package. */
function findByName(edits: TestEdit[], result: TestResult): TestEdit | undefined {
  const parts = result.name.split(' > ');
  const inPackage = edits.filter(({ file }) => endsWithPath(parts[0] ?? '', posix.basename(posix.dirname(file))));
  const quoted = parts.flatMap((part) => [`"${part}"`, `'${part}'`, ` ${part}(`]);
  return (
    findHolder(inPackage, result) ??
    findHolder(edits, result) ??
    edits.find(({ before, textBefore }) => !before && quoted.some((text) => textBefore?.includes(text)))
  );
}

/** The changed file that holds a reported test, if any does. */
export function findEdit(edits: TestEdit[], result: TestResult, subfolder: string): TestEdit | undefined {
  const documented = RUST_DOCTEST.exec(result.name)?.[1];
  if (documented) return edits.find(({ file }) => endsWithPath(file, documented));
  if (!result.file) return findByName(edits, result);
  if (isRust(result.file)) return findRustEdit(edits, result, result.file);
  const reported = resolvePath(subfolder, result.file);
  const isItsSource = matchAny([sourceGlobOf(reported) ?? '']);
  return (
    edits.find(({ file }) => file === reported) ??
    findHolder(
      edits.filter(({ file }) => isItsSource(file)),
      result,
    )
  );
}
