import type { SgNode } from '@ast-grep/napi';
import { cached, createMemory } from '../../../../shared/cached.ts';
import { isKind } from '../../../languages/syntax.ts';
import type { TestResult } from '../../results/types.ts';
import type { CommandResult } from '../../runs.ts';
import { isSameTest } from '../../source/same-test.ts';
import type { SourceTest } from '../../source/types.ts';
import { readTexts } from '../../trees.ts';
import { belongsToTests } from '../apparatus-at.ts';
import { lastSegment, statusIn, testsOf } from '../inventory.ts';
import type { TestEdit } from './edits.ts';
import { findInSource } from './find-source.ts';
import type { Replay } from './replay.ts';
import { onlyGainsFields } from './strength/gains.ts';
import { findHelperCalls } from './strength/helper-calls.ts';
import { losesRows } from './strength/rows.ts';
import { keepsDataAndHelpers, keepsImports, type TestInFile, unusedBy } from './strength/set-up.ts';
import {
  compareFiles,
  compareTests,
  compareWithHelpers,
  type StrengthComparison,
  weaker,
} from './strength/strength.ts';
import { COERCES, isStrictFile, leavesStrictMode } from './strength/strict-mode.ts';
import type { Successor } from './successor.ts';
import { weakestOf } from './table.ts';

/** The old and the new version of a test whose old version no longer passes. */
export interface TestVersions {
  result: TestResult;
  file?: string;
  failed: boolean;
  causes: string[];
  /** Its file, where that changed, and its declaration there, where that can be read. */
  edit?: TestEdit;
  was?: SourceTest;
  successor: Successor;
  /** Its new version passes only with changed helpers or data from outside its file. */
  needsShared?: boolean;
}

const UNTOUCHED = weaker('The change did not touch it, so the code breaks it or keeps it from running.');

const weakest = (comparisons: StrengthComparison[]): StrengthComparison => {
  const strength = weakestOf(comparisons.map((comparison) => comparison.strength));
  return comparisons.find((comparison) => comparison.strength === strength) ?? { strength };
};

/** Many tests may need one long file, which is compared once. */
const comparedFiles = createMemory<Replay['change'], string, Promise<StrengthComparison>>();

/** Compares the changed files that a test needs, or that a whole check consists of. */
export async function compareCauses(
  { change, apparatus }: Replay,
  causes: string[],
  of: 'test' | 'check',
): Promise<StrengthComparison> {
  if (causes.length === 0) return UNTOUCHED;
  const [old, now] = await Promise.all([readTexts(change.before, causes), readTexts(change.after, causes)]);
  const compare = async (path: string): Promise<StrengthComparison> => {
    const compared = await comparedFiles(change, path, () => compareFiles(path, old.get(path), now.get(path)));
    // Changed settings alter what a whole check covers, and a test that still passes was not deleted with a file.
    const isUnclear =
      of === 'check'
        ? compared.strength !== 'weaker' && !belongsToTests(apparatus, path) && !apparatus.scripts.includes(path)
        : compared.strength === 'deleted';
    return isUnclear ? { strength: 'unclear' } : compared;
  };
  return weakest(await Promise.all(causes.map(compare)));
}

/** Its code is still in its file, but no longer as a test: under a name that the runner passes over, or as a comment. */
function isLeftBehind({ was, edit }: TestVersions): boolean {
  const bare = (text = '') => text.replace(/[\s#/*]/g, '');
  const body = bare(was?.node.text().split(lastSegment(was.name)).slice(1).join(''));
  const countIn = (text?: string) => bare(text).split(body).length;
  return Boolean(was?.assertionNodes.length && body) && countIn(edit?.textAfter) >= countIn(edit?.textBefore);
}

/** A test that the head does not report is deleted if it, its row or its data has gone. Otherwise something switched it off. */
function isDeleted({ apparatus, head, change }: Replay, test: TestVersions): boolean {
  const { file, causes, edit, was, successor } = test;
  const { source } = successor;
  if (file && causes.includes(file)) {
    const otherRowsRun = source && testsOf(head, 'passed').some((other) => findInSource([source], other));
    return otherRowsRun ?? !isLeftBehind(test);
  }
  const mayHaveHeldIt = (path: string) => belongsToTests(apparatus, path) && (edit || !was || !change.after.has(path));
  return causes.every(mayHaveHeldIt) && causes.some(change.before.has);
}

/** Of two functions with one name, the later one runs. */
function findShadowing(is: SourceTest, before: SourceTest[], after: SourceTest[]): SourceTest | undefined {
  const namesakes = (tests: SourceTest[]) => tests.filter(({ name }) => name === is.name);
  const isFunction = isKind(is.node, /function|method/);
  return isFunction && namesakes(after).length > Math.max(1, namesakes(before).length)
    ? namesakes(after).at(-1)
    : undefined;
}

const namesIn = cached((tests: SourceTest[]) => new Set(tests.map(({ name }) => name)));

/** Those of a file's tests that a run reports as passing. */
const passingIn = cached((run: CommandResult) =>
  cached((tests: SourceTest[]) => new Set(testsOf(run, 'passed').map((result) => findInSource(tests, result)))),
);

/** Compares a test's declaration, and what it uses of its own file. */
async function compareInFile(
  { head, run, before: onBase }: Replay,
  test: TestVersions,
  old: TestEdit,
  was: SourceTest,
  declared: SourceTest,
) {
  const now = test.successor.edit ?? old;
  const [before, after] = [old.before ?? [], now.after ?? []];
  const is = findShadowing(declared, before, after) ?? declared;
  const { isInline } = old;
  const versions = [
    { test: was, all: before, isInline },
    { test: is, all: after, isInline },
  ] as const;
  // Rows that the runner reports by name are judged one by one.
  const isReportedAsOne = () =>
    testsOf(onBase).filter((other) => other.file === test.result.file && findInSource(before, other) === was).length <
    2;
  if (losesRows(...versions) && isReportedAsOne()) return weaker('It loops over fewer cases.');
  if (isStrictFile(before) && !isStrictFile(after) && leavesStrictMode(was, is)) return weaker(COERCES);

  const withHelpers = async (compared: StrengthComparison) =>
    weakest([compared, await compareHelpers(old, now, ...versions)]);
  // Most tests of a changed file are untouched and still pass, and reading the set-up of each is slow.
  if (isSameTest(was, is) && statusIn(run, test.result) === 'passed') return withHelpers(compareTests(was, is));
  if (onlyGainsFields(...versions)) return { strength: 'gains' } as const;

  const oldNames = namesIn(before);
  const newTests = after.filter(
    (other) => other !== is && !oldNames.has(other.name) && passingIn(head)(after).has(other),
  );
  const compared = compareTests(was, is, newTests);
  const isSameSetUp = keepsImports(...versions) && keepsDataAndHelpers(...versions);
  if (isSameSetUp && !isSameTest(was, is)) return compared;
  return withHelpers(compared);
}

export async function compareVersions(
  replay: Replay,
  test: TestVersions,
  all: TestVersions[],
): Promise<StrengthComparison> {
  const { causes, edit, was, successor } = test;
  const { status, source: is } = successor;
  if (causes.length === 0) return UNTOUCHED;
  if (status === 'skipped' || (is?.skipped && !was?.skipped)) return weaker('It is skipped now.');
  if (status === 'failed') return weaker('It still fails.');
  if (!status)
    return isDeleted(replay, test) ? { strength: 'deleted' } : weaker('It is still there, but no longer runs.');

  const isOwnFile = edit !== undefined && causes.includes(edit.file);
  if (!was || !is) {
    // The file's assertions cannot be told from those of the product, or of a test that was deleted beside it.
    const isMixed = isOwnFile && (edit.isInline || all.some((other) => other.edit === edit && !other.successor.status));
    return isMixed ? { strength: 'unclear' } : compareCauses(replay, causes, 'test');
  }
  if (!isOwnFile) return compareCauses(replay, causes, 'test');

  const inFile = await compareInFile(replay, test, edit, was, is);
  const others = causes.filter((path) => path !== edit.file);
  return others.length > 0 ? weakest([inFile, await compareCauses(replay, others, 'test')]) : inFile;
}

const comparedHelpers = createMemory<TestEdit, TestEdit, Promise<StrengthComparison>>();

/** What a test's file holds besides tests may do the asserting, or put a mock in the code's place. */
async function compareHelpers(
  old: TestEdit,
  now: TestEdit,
  was: TestInFile,
  is: TestInFile,
): Promise<StrengthComparison> {
  if (old.isInline) return { strength: 'unclear' };
  // The text as it was parsed, since that of bats is rewritten first.
  const textOf = ({ test, all }: TestInFile, others: SgNode[]) =>
    [...all.map(({ node }) => node), ...others].reduce(
      (rest, node) => rest.replace(node.text(), ''),
      test.node.getRoot().root().text(),
    );
  const compareWithout = (leftOut: (version: TestInFile) => SgNode[]) =>
    compareFiles(old.file, textOf(was, leftOut(was)), textOf(is, leftOut(is)));

  const { strength, loss } = await comparedHelpers(old, now, () => compareWithout(() => []));
  // What the file has lost may have served other tests and moved with them, or be a helper that the test has taken in.
  const accountedFor = (version: TestInFile) => {
    const calls = compareWithHelpers(was.test, is.test).strength === 'weaker' ? [] : findHelperCalls(version.test);
    return [...unusedBy(version), ...new Set(calls.map(({ helper }) => helper.node))];
  };
  if (strength === 'weaker' && (await compareWithout(accountedFor)).strength !== 'weaker')
    return { strength: 'unclear' };
  return { strength: strength === 'gains' ? 'as-strong' : strength, loss };
}
