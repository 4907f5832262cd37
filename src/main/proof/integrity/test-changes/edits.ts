import { createMemory } from '../../../../shared/cached.ts';
import type { TestChange } from '../../../../shared/evidence.ts';
import { subtractBy } from '../../../../shared/subtract.ts';
import { isCode, isTestFile, isTestPath, isTestSource } from '../../apparatus/test-paths.ts';
import { hasInlineTests } from '../../source/inline-tests.ts';
import { listHelpers, listTests } from '../../source/list-tests.ts';
import { isSameTest } from '../../source/same-test.ts';
import type { SourceTest } from '../../source/types.ts';
import { type CommitChange, type CommitTree, readTexts } from '../../trees.ts';
import { lastSegment } from '../inventory.ts';
import { findInSource } from './find-source.ts';
import { compareTests } from './strength/strength.ts';

/** A file of tests that a change touched. The lists are missing where its language is unknown. */
export interface TestEdit {
  file: string;
  /** It is a file of the product. */
  isInline: boolean;
  textBefore?: string;
  textAfter?: string;
  before?: SourceTest[];
  after?: SourceTest[];
}

const listed = createMemory<CommitTree, string, ReturnType<typeof listTests>>();

/** Several rules read the same files, and a long one takes a while to parse. */
const listTestsOnce = (tree: CommitTree, file: string, text?: string) =>
  text === undefined ? [] : listed(tree, file, () => listTests(file, text));

/** The changed files that hold tests: those that `isTest` picks, and product files with inline tests. */
export async function readTestEdits(
  { before, after, changed }: CommitChange,
  isTest = isTestFile,
): Promise<TestEdit[]> {
  const files = changed.filter((path) => isTest(path) || hasInlineTests(path));
  const [old, now] = await Promise.all([readTexts(before, files), readTexts(after, files)]);
  const edits = files.map(async (file) => {
    const [textBefore, textAfter] = [old.get(file), now.get(file)];
    const isInline = hasInlineTests(file, `${textBefore}\n${textAfter}`);
    if (!isInline && !isTest(file)) return [];
    const lists = await Promise.all([listTestsOnce(before, file, textBefore), listTestsOnce(after, file, textAfter)]);
    return { file, isInline, textBefore, textAfter, before: lists[0], after: lists[1] };
  });
  return withSharedHelpers((await Promise.all(edits)).flat(), after, changed);
}

/** Assertions may move to a file of helpers. A name that a test's file had for something else still means that. */
async function withSharedHelpers(edits: TestEdit[], tree: CommitTree, changed: readonly string[]): Promise<TestEdit[]> {
  if (!edits.some(({ before }) => before?.length)) return edits;
  const holdsTests = (path: string) => edits.some(({ file, after }) => file === path && after?.length);
  const texts = await readTexts(
    tree,
    changed.filter((path) => isTestPath(path) && isCode(path) && !holdsTests(path)),
  );
  const shared = (await Promise.all([...texts].map(([path, text]) => listHelpers(path, text)))).flat();
  return edits.map((edit) => {
    const { textBefore = '', textAfter = '', before, after } = edit;
    const isFree = (name: string) => !textBefore.includes(name) || before?.[0]?.helpers().has(name);
    const used = shared.filter(([name]) => textAfter.includes(name) && isFree(name));
    const withUsed = (test: SourceTest) => ({ ...test, helpers: () => new Map([...used, ...test.helpers()]) });
    return used.length > 0 ? { ...edit, after: after?.map(withUsed) } : edit;
  });
}

type Difference = Omit<TestChange, 'excuse'> & { file: string };

/**
 * Tests that changed, vanished or lost assertions. One that was only renamed, moved or reformatted is none of these.
 * `trustsNewTests` lets assertions move to new tests, which the source cannot show to run.
 */
export function differencesIn(edits: TestEdit[], trustsNewTests = false): Difference[] {
  const [old, now] = [edits.flatMap(({ before = [] }) => before), edits.flatMap(({ after = [] }) => after)];
  const asWritten = ({ name, text }: SourceTest) => `${name}\0${text}`;
  const [left, arrived] = [subtractBy(old, now, asWritten), subtractBy(now, old, asWritten)];
  const differing = new Set(left.length > 0 ? subtractBy(left, arrived, ({ fingerprint }) => fingerprint) : []);
  const [oldNamesakes, namesakes] = [Map.groupBy(old, ({ name }) => name), Map.groupBy(now, ({ name }) => name)];
  // A namesake that was there before is not what a test has become.
  const wasThere = (test: SourceTest) => oldNamesakes.get(test.name)?.some((other) => isSameTest(other, test));
  return edits.flatMap(({ file, isInline, textBefore, textAfter, before, after = [] }): Difference[] => {
    if (!before?.length) {
      if (isInline || textBefore === undefined) return [];
      const hasMoved = edits.some((other) => other.textAfter === textBefore);
      if (hasMoved || !isTestSource(file, textBefore ?? '')) return [];
      return [{ test: file, file, change: textAfter === undefined ? 'vanished' : 'changed' }];
    }
    const oldNames = new Set(before.map(({ name }) => name));
    const newTests = after.filter(({ name, skipped }) => trustsNewTests && !skipped && !oldNames.has(name));
    const byTitle = Map.groupBy(after, ({ name }) => lastSegment(name));
    return before.flatMap((was) => {
      if (!differing.has(was)) return [];
      const { name } = was;
      const inFile = byTitle.get(lastSegment(name)) ?? [];
      const is = [...inFile.filter((test) => test.name === name), ...(namesakes.get(name) ?? []), ...inFile].find(
        (test) => isSameTest(was, test) || !wasThere(test),
      );
      if (!is) return { test: name, file, change: 'vanished' };
      const { strength } = compareTests(
        was,
        is,
        newTests.filter((test) => test !== is),
      );
      return { test: name, file, change: strength === 'weaker' ? 'lost-assertions' : 'changed' };
    });
  });
}

/** The allowed test changes, plus those that only a comparison of the source shows. */
export async function listTestChanges(change: CommitChange, excused: TestChange[]): Promise<TestChange[]> {
  const mayHoldOldTests = (path: string) => change.before.has(path) && (isTestFile(path) || hasInlineTests(path));
  if (!change.changed.some(mayHoldOldTests)) return excused;
  const edits = await readTestEdits(change);
  const covered = new Map(
    edits.map(({ file, before }) => {
      const inFile = excused.filter((other) => (other.file ?? file) === file);
      return [file, inFile.flatMap(({ test }) => [file, findInSource(before, { name: test })?.name])];
    }),
  );
  const rest = differencesIn(edits, true).filter(({ test, file }) => !covered.get(file)?.includes(test));
  return [...excused, ...rest.map((difference): TestChange => ({ ...difference, excuse: 'harmless' }))];
}
