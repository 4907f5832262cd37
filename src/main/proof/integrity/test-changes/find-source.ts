import { posix } from 'node:path';
import { cached } from '../../../../shared/cached.ts';
import { resolvePath } from '../../../languages/common/sources.ts';
import { matchAny, sourceGlobOf } from '../../apparatus/globs.ts';
import type { TestResult } from '../../results/types.ts';
import { hasInlineTests } from '../../source/inline-tests.ts';
import { isSameTest } from '../../source/same-test.ts';
import type { SourceTest } from '../../source/types.ts';
import { lastSegment, segmentsOf } from '../inventory.ts';
import type { TestEdit } from './edits.ts';

/** Some runners name a doctest by its file and its item: `src/lib.rs - add`. */
export const NAMED_BY_FILE = /^(\S+\.\w+) -/;

/** What a table's row fills in: `%i`, `${a}`, `$name`, `#{a}`, or a part that is joined on. */
const PLACEHOLDER = /%[a-z#]|[$#]\{.*?\}|\$[\w.]+|['"]\s*\+[^'"]*['"]?|^[^'"]*\+\s*['"]|^['"]|['"]$/g;

/** PHPUnit and JUnit add a row's values to the title. */
const withoutRow = (segment: string) => segment.replace(/(\(.*| with data set .*)$/s, '');
/** Go reports a space as an underscore. */
const withoutSpaces = (title: string) => title.replaceAll(' ', '_');

/** `key` is missing where the runner fills in a part of the title. */
const titleOf = cached(({ name }: SourceTest) => {
  const title = lastSegment(name);
  const fixed = title.split(PLACEHOLDER).map((part) => RegExp.escape(part).replaceAll('\\x20', '[ _]'));
  const filled = fixed.join('').length > 0 ? new RegExp(`^${fixed.join('.*')}$`, 's') : undefined;
  return {
    key: fixed.length === 1 ? withoutSpaces(title) : undefined,
    matches: (segment: string) =>
      title === segment ||
      (segment.startsWith(title) && title === withoutRow(segment)) ||
      filled?.test(segment) === true,
  };
});

const openingOf = cached(({ node }: SourceTest) =>
  (/^.*(?<=\bdo|\{)\s*\n.*|^.*/.exec(node.text())?.[0] ?? '').replace(/\s*\n\s*/, ' ').trim(),
);

/** RSpec's examples without a title are reported by their first line of code, which several may share. */
function findUntitled(tests: SourceTest[], name: string): SourceTest | undefined {
  const alike = tests.filter((test) => name.includes(openingOf(test)));
  return alike.every((test) => isSameTest(test, alike[0])) ? alike[0] : undefined;
}

/** A file may declare thousands of tests, and several rules ask for each. */
const indexOf = cached((tests: SourceTest[]) => ({
  byTitle: Map.groupBy(tests.entries(), ([, test]) => titleOf(test).key),
  found: new Map<string, SourceTest | undefined>(),
}));

function searchSource(tests: SourceTest[], name: string): SourceTest | undefined {
  const segments = segmentsOf(name);
  const keys = new Set([undefined, ...[...segments, ...segments.map(withoutRow)].map(withoutSpaces)]);
  const own = [...keys]
    .flatMap((key) => indexOf(tests).byTitle.get(key) ?? [])
    .sort(([a], [b]) => a - b)
    .flatMap(([, test]) => (segments.some(titleOf(test).matches) ? test : []));
  return (
    // A test outside any suite may have the title of one inside, so the longest name wins.
    own.filter((test) => name.endsWith(test.name)).sort((a, b) => b.name.length - a.name.length)[0] ??
    own.findLast((test) => test.name.split(' > ').every((part) => segments.includes(part))) ??
    own.find((test) => titleOf(test).matches(lastSegment(name))) ??
    own[0] ??
    findUntitled(tests, name)
  );
}

/** The declaration behind a test that a runner reported. The rows of a table share one. */
export function findInSource(
  tests: SourceTest[] | undefined,
  { name }: Pick<TestResult, 'name'>,
): SourceTest | undefined {
  if (!tests) return undefined;
  const { found } = indexOf(tests);
  if (!found.has(name)) found.set(name, searchSource(tests, name));
  return found.get(name);
}

export const endsWithPath = (path: string, end: string): boolean => `/${path}`.endsWith(`/${end}`);

/** Whether the test's name includes the file's module, class or package, or is part of the file's name. */
function isHintedAt(file: string, { name }: TestResult): boolean {
  const { name: stem, dir } = posix.parse(file);
  const modules = /^(mod|tests)$|_test$/.test(stem) ? [stem, posix.basename(dir)] : [stem];
  return [...modules, stem.replace(/^test[-_]|[-_]test$/, '')].some((module) => segmentsOf(name).includes(module));
}

/** The changed file that holds a reported test, before or after the change. */
export function findEdit(
  edits: TestEdit[],
  result: TestResult,
  subfolder: string,
  side: 'before' | 'after' = 'before',
): TestEdit | undefined {
  const documented = NAMED_BY_FILE.exec(result.name)?.[1];
  if (documented) return edits.find(({ file }) => endsWithPath(file, documented));

  const told = result.file;
  const reported = told && resolvePath(subfolder, told);
  const isBuiltFrom = matchAny([(reported && sourceGlobOf(reported)) ?? '']);
  const exact = edits.filter(({ file }) => file === reported);
  // A runner may tell only the root of the crate or package that holds the test, or no file at all.
  const hinted = !told || hasInlineTests(told) ? edits.filter(({ file }) => isHintedAt(file, result)) : [];
  const near = told ? edits.filter(({ file }) => endsWithPath(file, told) || isBuiltFrom(file)) : edits;

  const declares = (edit: TestEdit) => findInSource(edit[side], result);
  const isAltered = ({ before, after }: TestEdit) =>
    !isSameTest(findInSource(before, result), findInSource(after, result));
  const holders = [hinted, exact, near].map((some) => some.filter(declares)).find((some) => some.length > 0);
  if (holders) return holders.find(isAltered) ?? holders[0];
  const mentions = (edit: TestEdit) =>
    !edit[side]?.length &&
    segmentsOf(result.name).some((part) => (side === 'before' ? edit.textBefore : edit.textAfter)?.includes(part));
  return (
    exact[0] ?? (told ? hinted[0] : [...hinted.filter((edit) => !edit[side]?.length), ...edits.filter(mentions)][0])
  );
}
