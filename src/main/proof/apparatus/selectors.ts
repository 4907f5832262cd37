import { listTests } from '../source/list-tests.ts';
import { textOf } from './sources.ts';
import type { Sources, Tree } from './types.ts';

/** Splits a filter such as `slug and not slow` or `^TestSlug$` into the words that a matching name may hold. */
const wordsIn = (selector: string) =>
  (
    selector
      .toLowerCase()
      .replace(/\bnot \w+/g, '')
      .match(/[\p{L}\d]+/gu) ?? []
  ).filter((word) => word !== 'and' && word !== 'or');

export function selects(selectors: string[], name: string): boolean {
  const lower = name.toLowerCase();
  return selectors
    .flatMap((selector) => selector.split(/\||,| or /))
    .some((choice) => wordsIn(choice).every((word) => lower.includes(word)));
}

/** Whether the file gained a test that the filter picks, and kept as they were those that it picked before. */
export async function gainsSelectedTest(
  path: string,
  selectors: string[],
  before: Sources,
  after: Sources,
): Promise<boolean> {
  const [old, now] = await Promise.all(
    [before, after].map(async (sources) => listTests(path, (await sources.text(path)) ?? '')),
  );
  if (!old || !now) return !before.has(path);
  // Some runners match the file's name too.
  const prefix = now.some(({ name }) => selects(selectors, name)) ? '' : `${path} `;
  const picked = (tests: typeof now) => tests.filter(({ name }) => selects(selectors, prefix + name));
  const isKept = (test: (typeof now)[number]) =>
    now.some(({ name, fingerprint }) => name === test.name && fingerprint === test.fingerprint);
  return picked(now).length > picked(old).length && picked(old).every(isKept);
}

export async function selectsAnyTest(selectors: string[], tree: Tree, paths: string[]): Promise<boolean> {
  for (const [path, bytes] of await tree.read(paths)) {
    const text = textOf(bytes) ?? '';
    if (selects(selectors, text) && (await listTests(path, text))?.some(({ name }) => selects(selectors, name)))
      return true;
  }
  return false;
}
