import { FUNCTIONS } from './early-return.ts';
import { findFunctions, findLoadTimeFunctions, flatten, type SourceFunction } from './functions.ts';
import { applySplices, fingerprint, languageOf, parseSource } from './syntax.ts';
import type { Emptied } from './types.ts';

/** Leaves out the bodies of inner functions, so that a change inside one does not count against all around it. */
const identify = (fn: SourceFunction) =>
  `${fn.fullName} ${fingerprint(
    [fn.node],
    fn.inner.map(({ body }) => body),
  )}`;

/** The file with its new and changed functions doing nothing. It still imports and compiles. */
export async function emptyChangedFunctions(path: string, before: string | undefined, after: string): Promise<Emptied> {
  const language =
    languageOf(path) ??
    (/^#!.*\bnode\b/.test(after) ? 'javascript' : /^#!.*\bpython/.test(after) ? 'python' : undefined);
  if (!language) return { outcome: 'unknown-language' };
  const [oldRoot, root] = await Promise.all([parseSource(language, before ?? ''), parseSource(language, after)]);
  const known = new Set(flatten(findFunctions(language, oldRoot)).map(identify));
  const functions = findFunctions(language, root);
  const loadTime = findLoadTimeFunctions(language, root, functions);

  const pick = (fn: SourceFunction): SourceFunction[] =>
    loadTime.has(fn) || known.has(identify(fn)) ? fn.inner.flatMap(pick) : [fn];
  const emptied = functions
    .flatMap(pick)
    .map((fn) => ({ name: fn.fullName, splices: FUNCTIONS[language].returnEarly(fn.node, fn.body) }))
    .filter(({ splices }) => splices.length > 0);
  if (emptied.length === 0) return { outcome: 'nothing-to-empty' };

  const text = applySplices(
    after,
    emptied.flatMap(({ splices }) => splices),
  );
  // TypeScript wants a constructor to set every field.
  const unchecked = /^t/.test(language) && emptied.some(({ name }) => name.endsWith('.constructor'));
  return {
    outcome: 'emptied',
    text: unchecked ? text.replace(/^(#!.*\n)?/, '$1// @ts-nocheck\n') : text,
    functions: emptied.map(({ name }) => name),
  };
}
