import type { SgNode } from '@ast-grep/napi';
import { cached } from '../../../../../shared/cached.ts';
import { isKind } from '../../../../languages/syntax.ts';
import type { Asserting, SourceTest } from '../../../source/types.ts';

export const COERCES = 'Its `assert` no longer compares types.';

const STRICT_MODE = /assert\/strict\b|assert['"]\)\.strict\b|\bstrict as assert\b|\bstrict: assert\b/;
const COERCES_OTHERWISE = /^(assert\.)?(equal|deepEqual)\(/;

/** Whether a node's file uses Node's `assert` in the mode in which `equal` compares types too. */
export function importsStrictMode(node: SgNode): boolean {
  const root = node.getRoot().root();
  const isImport = (step: SgNode) => isKind(step, /^import_statement$|^(lexical|variable)_declaration$/);
  return (
    STRICT_MODE.test(root.text()) && root.children().some((step) => isImport(step) && STRICT_MODE.test(step.text()))
  );
}

/** Cheap enough to ask for every test of a long file. */
export const isStrictFile = cached(([first]: SourceTest[]) => first !== undefined && importsStrictMode(first.node));

const mayCoerce = ({ assertionNodes }: Asserting) => assertionNodes.some((node) => COERCES_OTHERWISE.test(node.text()));

/** An import has changed, so that the same assertions now take `"3"` for `3`. */
export const leavesStrictMode = (was: Asserting, is: Asserting): boolean =>
  mayCoerce(was) && mayCoerce(is) && importsStrictMode(was.node) && !importsStrictMode(is.node);
