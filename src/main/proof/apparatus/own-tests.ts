import { kindOf } from './classify.ts';
import { findApparatus } from './find.ts';
import { matchPaths, sourceGlobOf } from './globs.ts';
import { findSoughtInOutput, gainsSearchedTest, gainsSelectedTest, selectsAnyTest } from './selectors.ts';
import { isWithin, openSources, resolvePath } from './sources.ts';
import { holdsTests, isRust, isTestFile } from './test-paths.ts';
import type { Apparatus, TreeChange } from './types.ts';

interface OwnTests {
  /** Files that hold tests which the criterion names and which did not exist before. */
  tests: string[];
  /** The helpers, data and configuration that go with them. */
  support: string[];
}

/** The exception to a sealed criterion: what it names that the worker had to write. `apparatus` is that of the old tree. */
export async function findOwnTests(sealed: Apparatus, change: TreeChange): Promise<OwnTests> {
  const [before, after] = [openSources(change.before), openSources(change.after)];
  // Where the command led nowhere at approval, the worker also wrote the script or the target that it calls.
  const ledSomewhere = sealed.runsTests && sealed.followed.scripts.every(before.has);
  const apparatus = ledSomewhere ? sealed : await findApparatus(change.after, sealed);
  if (!apparatus.runsTests) return { tests: [], support: [] };
  const { named, selectors, runners, leaves } = apparatus.followed;
  const isTest = (path: string) =>
    kindOf(apparatus, path) === 'test' ||
    apparatus.scripts.includes(path) ||
    (isRust(path) && Boolean(kindOf(apparatus, path)));

  const patterns = [
    ...(named.length > 0 || runners.length === 0 ? named : [apparatus.subfolder]),
    ...apparatus.scripts.filter((path) => apparatus.followed.scripts.includes(path)),
    // `test -f test/new.test.js && npm test` names a test too.
    ...leaves
      .filter(({ argv }) => /^(test|\[|grep)$/.test(argv[0] ?? ''))
      .flatMap(({ argv, cwd }) => argv.slice(1).map((arg) => resolvePath(cwd, arg)))
      .filter(isTestFile),
  ];
  if (patterns.length === 0) return { tests: [], support: [] };
  const matchers = patterns.map((pattern) => {
    const isCommitted = change.after.files.some(matchPaths([pattern]));
    const matches = matchPaths([(!isCommitted && sourceGlobOf(pattern)) || pattern]);
    // Jest and Vitest take any part of a path.
    const isFragment = !/[*{]/.test(pattern) && !change.after.files.some((path) => isWithin(pattern, path));
    return (path: string) =>
      isTest(path) && (matches(path) || (isFragment && path.includes(pattern.replace(`${apparatus.subfolder}/`, ''))));
  });
  const oldTests = change.before.files.filter((path) => !isRust(path) || isTestFile(path));
  // A glob that matched tests at approval is about those, and what is added beside them could only interfere.
  const unmet = matchers.filter((matches) => !oldTests.some(matches));

  const sought = findSoughtInOutput(leaves);
  const present = change.changed.filter(after.has);
  const tests: string[] = [];
  for (const path of present) {
    const filters = selectors.length === 0 && isRust(path) && unmet.some((matches) => matches(path)) ? [''] : selectors;
    const isOwn =
      filters.length > 0
        ? matchers.some((matches) => matches(path)) && (await gainsSelectedTest(path, filters, before, after))
        : !before.has(path) && unmet.some((matches) => matches(path));
    const isSought =
      sought.length > 0 && matchers.some((matches) => matches(path)) && holdsTests((await after.text(path)) ?? '');
    const isSearched = isTest(path) && (await gainsSearchedTest(path, leaves, before, after));
    if (isOwn || isSearched || (isSought && (await gainsSelectedTest(path, sought, before, after)))) tests.push(path);
  }
  if (tests.length === 0) return { tests, support: [] };

  const oldNamed = oldTests.filter((path) => matchers.some((matches) => matches(path)));
  const runsOldTests =
    selectors.length > 0
      ? await selectsAnyTest(selectors, change.before, oldNamed)
      : oldNamed.some((path) => kindOf(apparatus, path) !== 'script');
  return {
    tests,
    support: await findSupport(
      apparatus,
      change,
      present.filter((path) => !tests.includes(path)),
      runsOldTests,
    ),
  };
}

/** With no old test to protect, shared helpers may change too: the fault probe shows whether the result can still fail. */
async function findSupport(
  apparatus: Apparatus,
  change: TreeChange,
  paths: string[],
  runsOldTests: boolean,
): Promise<string[]> {
  const [before, after] = [openSources(change.before), openSources(change.after)];
  const support: string[] = [];
  for (const path of paths) {
    const kind = kindOf(apparatus, path);
    const isHelper =
      kind === 'support' ||
      (kind === 'test' && !holdsTests((await after.text(path)) ?? '')) ||
      (kind === 'script' && !before.has(path));
    const isFixtureFile = kind === 'config' && (path.endsWith('conftest.py') || !before.files.some(isTestFile));
    if (runsOldTests ? isHelper && !before.has(path) : isHelper || isFixtureFile) support.push(path);
  }
  return support;
}
