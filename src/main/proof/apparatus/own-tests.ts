import { listTests } from '../source/list-tests.ts';
import { kindOf, matchPaths } from './classify.ts';
import { findApparatus } from './find.ts';
import { isWithin, openSources } from './sources.ts';
import { holdsTests, isTestFile } from './test-paths.ts';
import type { Apparatus, Sources, TreeChange } from './types.ts';

export interface OwnTests {
  /** Files that hold tests which the criterion names and which did not exist before. */
  tests: string[];
  /** The helpers, data and configuration that go with them. */
  support: string[];
}

/** Splits a filter such as `slug and not slow` or `^TestSlug$` into the words that a matching name may hold. */
const wordsIn = (selector: string) =>
  (
    selector
      .toLowerCase()
      .replace(/\bnot \w+/g, '')
      .match(/[\p{L}\d]+/gu) ?? []
  ).filter((word) => word !== 'and' && word !== 'or');

function selects(selectors: string[], name: string): boolean {
  const lower = name.toLowerCase();
  return selectors
    .flatMap((selector) => selector.split(/\||,| or /))
    .some((choice) => wordsIn(choice).every((word) => lower.includes(word)));
}

/** Whether the file gained a test that the filter picks, and kept as they were those that it picked before. */
async function gainsSelectedTest(path: string, selectors: string[], before: Sources, after: Sources): Promise<boolean> {
  const [old, now] = await Promise.all(
    [before, after].map(async (sources) => listTests(path, (await sources.text(path)) ?? '')),
  );
  if (!old || !now) return !before.has(path);
  const picked = (tests: typeof now) => tests.filter(({ name }) => selects(selectors, `${path} ${name}`));
  const isKept = (test: (typeof now)[number]) =>
    now.some(({ name, fingerprint }) => name === test.name && fingerprint === test.fingerprint);
  return picked(now).length > picked(old).length && picked(old).every(isKept);
}

/** The exception to a sealed criterion: what it names that the worker had to write. `apparatus` is that of the old tree. */
export async function findOwnTests(sealed: Apparatus, change: TreeChange): Promise<OwnTests> {
  // Where the command led nowhere at approval, the worker also wrote the script or the target that it calls.
  const apparatus = sealed.runsTests ? sealed : await findApparatus(change.after, sealed);
  if (!apparatus.runsTests) return { tests: [], support: [] };
  const [before, after] = [openSources(change.before), openSources(change.after)];
  const { named, selectors, runners } = apparatus.followed;
  const isTest = (path: string) =>
    kindOf(apparatus, path) === 'test' ||
    apparatus.scripts.includes(path) ||
    (path.endsWith('.rs') && Boolean(kindOf(apparatus, path)));

  const patterns = [
    ...(named.length > 0 || runners.length === 0 ? named : [apparatus.subfolder]),
    ...apparatus.scripts.filter((path) => apparatus.followed.scripts.includes(path)),
  ];
  const matchers = patterns.map((pattern) => {
    const matches = matchPaths([pattern]);
    // Jest and Vitest take any part of a path.
    const isFragment = !/[*{]/.test(pattern) && !change.after.files.some((path) => isWithin(pattern, path));
    return (path: string) =>
      isTest(path) && (matches(path) || (isFragment && path.includes(pattern.replace(`${apparatus.subfolder}/`, ''))));
  });
  const oldTests = change.before.files.filter((path) => !path.endsWith('.rs') || isTestFile(path));
  // A glob that matched tests at approval is about those, and what is added beside them could only interfere.
  const unmet = matchers.filter((matches) => !oldTests.some(matches));

  const present = change.changed.filter(after.has);
  const tests: string[] = [];
  for (const path of present) {
    const filters =
      selectors.length === 0 && path.endsWith('.rs') && unmet.some((matches) => matches(path)) ? [''] : selectors;
    const isOwn =
      filters.length > 0
        ? matchers.some((matches) => matches(path)) && (await gainsSelectedTest(path, filters, before, after))
        : !before.has(path) && unmet.some((matches) => matches(path));
    if (isOwn) tests.push(path);
  }
  if (tests.length === 0) return { tests, support: [] };

  // With no old test to protect, shared helpers may change too: the fault probe shows whether the result can still fail.
  const onlyOwn = selectors.length > 0 || unmet.length === matchers.length;
  const support: string[] = [];
  for (const path of present.filter((candidate) => !tests.includes(candidate))) {
    const kind = kindOf(apparatus, path);
    const isHelper =
      kind === 'support' ||
      (kind === 'test' && !holdsTests((await after.text(path)) ?? '')) ||
      (kind === 'script' && !before.has(path));
    const isFixtureFile = kind === 'config' && (path.endsWith('conftest.py') || !before.files.some(isTestFile));
    if (onlyOwn ? isHelper || isFixtureFile : isHelper && !before.has(path)) support.push(path);
  }
  return { tests, support };
}
