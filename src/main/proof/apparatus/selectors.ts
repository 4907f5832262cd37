import { listTests } from '../source/list-tests.ts';
import { parseArguments } from './arguments.ts';
import { matchPaths } from './globs.ts';
import { toolOf } from './leaves.ts';
import { resolvePath, textOf } from './sources.ts';
import type { Leaf, Sources, Tree } from './types.ts';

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

/** `npm test | grep -q doubles` names a test in the output. */
export const findSoughtInOutput = (leaves: Leaf[]): string[] =>
  leaves.flatMap(({ argv }, index) => {
    const piped = leaves[index - 1];
    if (argv[0] !== 'grep' || !piped?.captured || toolOf(piped)?.tool.kind !== 'runner') return [];
    return argv.slice(1).flatMap((arg) => (/^-|^\P{L}*$/u.test(arg) ? [] : arg.replace(/^\W*ok\b(?=.*\p{L})/u, '')));
  });

/** `grep -q doubles test/math.test.js` asks for a test in that file. The file must have lacked the words, and kept its tests. */
export async function gainsSearchedTest(
  path: string,
  leaves: Leaf[],
  before: Sources,
  after: Sources,
): Promise<boolean> {
  const patterns = leaves.flatMap(({ argv: [program, ...args], cwd }) => {
    const [pattern, ...places] = program === 'grep' ? parseArguments(args, []).positionals : [];
    return pattern && matchPaths(places.map((place) => resolvePath(cwd, place)))(path) ? pattern : [];
  });
  if (patterns.length === 0) return false;
  const [old, now] = await Promise.all([before.text(path), after.text(path)]);
  const holds = (text: string | undefined, pattern: string) =>
    text?.split('\n').some((line) => selects([pattern], line));
  const isNew = patterns.some((pattern) => holds(now, pattern) && !holds(old, pattern));
  return isNew && gainsSelectedTest(path, [''], before, after);
}
