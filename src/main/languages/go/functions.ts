import type { FunctionSyntax } from '../language.ts';
import { afterBrace, isKind, namedChildren, replace } from '../syntax.ts';

/** Naming the results `_` lets a bare `return` give their zero values. */
const returnEarly: FunctionSyntax['returnEarly'] = (fn, body) => {
  const result = fn.field('result');
  const results = isKind(result, /^parameter_list$/) ? namedChildren(result) : result ? [result] : [];
  const named = isKind(result, /^parameter_list$/) && results.some((node) => node.field('name'));
  const renamed =
    result && !named ? [replace(result, `(${results.map((node) => `_ ${node.text()}`).join(', ')})`)] : [];
  return [...renamed, afterBrace(body, 'if true { return };')];
};

export const functions: FunctionSyntax = {
  kinds: ['function_declaration', 'method_declaration', 'func_literal'],
  returnEarly,
  calls: ['call_expression'],
  runsUncalled: /^init$/,
};
