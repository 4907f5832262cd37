import type { FunctionSyntax } from '../language.ts';
import { insertAt, isKind, namedChildren, replace } from '../syntax.ts';

const returnEarly: FunctionSyntax['returnEarly'] = (fn, body) => {
  if (isKind(fn, /^lambda$/)) return [replace(body, 'None')];
  // The docstring stays first, since it may hold doctests.
  const first = namedChildren(body).find(
    (node, index) =>
      index > 0 || !isKind(namedChildren(node)[0], /^string$/) || !isKind(node, /^expression_statement$/),
  );
  if (!first) return [];
  const { index } = first.range().start;
  const indent = fn
    .text()
    .slice(0, index - fn.range().start.index)
    .replace(/^[\s\S]*\n/, '');
  return [insertAt(index, indent.trim() ? 'return None; ' : `return None\n${indent}`)];
};

export const functions: FunctionSyntax = {
  kinds: ['function_definition', 'lambda'],
  returnEarly,
  calls: ['call', 'decorator'],
  runsUncalled: /\.__(class_getitem|init_subclass|set_name|new)__$/,
};
