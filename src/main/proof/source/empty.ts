import { parseSource, syntaxOf } from '../../languages/parse.ts';
import { applySplices, fingerprint, idsOf } from '../../languages/syntax.ts';
import { findFunctions, findLoadTimeFunctions, flatten, type SourceFunction } from './functions.ts';
import type { Emptied } from './types.ts';

/** Leaves out the bodies of inner functions, so that a change inside one does not count against all around it. */
const identify = (fn: SourceFunction) =>
  `${fn.fullName} ${fingerprint([fn.node], idsOf(fn.inner.map(({ body }) => body)))}`;

/** The file with its new and changed functions doing nothing. It still imports and compiles. */
export async function emptyChangedFunctions(path: string, before: string | undefined, after: string): Promise<Emptied> {
  const syntax = syntaxOf(path, after);
  if (!syntax) return { outcome: 'unknown-language' };
  const [oldRoot, root] = await Promise.all([
    parseSource(syntax.grammar, before ?? ''),
    parseSource(syntax.grammar, after),
  ]);
  const known = new Set(flatten(findFunctions(syntax.functions, oldRoot)).map(identify));
  const functions = findFunctions(syntax.functions, root);
  const loadTime = findLoadTimeFunctions(syntax.functions, root, functions);

  const pick = (fn: SourceFunction): SourceFunction[] =>
    loadTime.has(fn) || known.has(identify(fn)) ? fn.inner.flatMap(pick) : [fn];
  const emptied = functions
    .flatMap(pick)
    .map((fn) => ({ name: fn.fullName, splices: syntax.functions.returnEarly(fn.node, fn.body) }))
    .filter(({ splices }) => splices.length > 0);
  if (emptied.length === 0) return { outcome: 'nothing-to-empty' };

  const text = applySplices(
    after,
    emptied.flatMap(({ splices }) => splices),
  );
  const names = emptied.map(({ name }) => name);
  return { outcome: 'emptied', text: syntax.functions.afterEmptying?.(text, names) ?? text, functions: names };
}
