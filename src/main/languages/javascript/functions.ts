import type { FunctionSyntax } from '../language.ts';
import { afterBrace, fieldText, insertAt, isKind, namedChildren, replace } from '../syntax.ts';
import { isInSourceTest } from './inline-tests.ts';

const returning =
  (value: string): FunctionSyntax['returnEarly'] =>
  (fn, body) => {
    if (!isKind(body, /^statement_block$/)) return [replace(body, `(Boolean(1) ? ${value} : (${body.text()}))`)];
    const givesNothing =
      fieldText(fn, 'name') === 'constructor' ||
      fn.children().some((child) => child.text() === 'set' && !child.isNamed());
    const statement = `if (Boolean(1)) return${givesNothing ? '' : ` ${value}`};`;
    const superCall = namedChildren(body).find((child) => /^super\s*\(/.test(child.text()));
    return [superCall ? insertAt(superCall.range().end.index, `; ${statement}`) : afterBrace(body, statement)];
  };

const KINDS = [
  'function_declaration',
  'function_expression',
  'generator_function',
  'generator_function_declaration',
  'arrow_function',
  'method_definition',
];

export const functions: FunctionSyntax = {
  kinds: KINDS,
  returnEarly: returning('undefined'),
  isTestCode: isInSourceTest,
  calls: ['call_expression', 'new_expression'],
};

export const typedFunctions: FunctionSyntax = {
  ...functions,
  returnEarly: returning('undefined as never'),
  // TypeScript wants a constructor to set every field.
  afterEmptying: (text, names) =>
    names.some((name) => name.endsWith('.constructor')) ? text.replace(/^(#!.*\n)?/, '$1// @ts-nocheck\n') : text,
};
