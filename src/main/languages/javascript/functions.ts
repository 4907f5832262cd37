import type { SgNode } from '@ast-grep/napi';
import type { FunctionSyntax } from '../language.ts';
import { afterBrace, fieldText, insertAt, isKind, namedChildren, replace, type Splice } from '../syntax.ts';
import { isInSourceTest } from './inline-tests.ts';

function earlyReturn(value: string, fn: SgNode, body: SgNode): Splice {
  if (!isKind(body, /^statement_block$/)) return replace(body, `(Boolean(1) ? ${value} : (${body.text()}))`);
  const givesNothing =
    fieldText(fn, 'name') === 'constructor' ||
    fn.children().some((child) => child.text() === 'set' && !child.isNamed());
  const statement = `if (Boolean(1)) return${givesNothing ? '' : ` ${value}`};`;
  const superCall = namedChildren(body).find((child) => /^super\s*\(/.test(child.text()));
  return superCall ? insertAt(superCall.range().end.index, `; ${statement}`) : afterBrace(body, statement);
}

// Many test scripts run a formatter or a linter first, which would stop the emptied code before any test saw it.
const UNFORMATTED = '/* prettier-ignore */ ';
const UNLINTED = ['/* eslint-disable */'];

const returning =
  (value: string): FunctionSyntax['returnEarly'] =>
  (fn, body) => {
    const outermost = fn.ancestors().at(-2) ?? fn;
    return [insertAt(outermost.range().start.index, UNFORMATTED), earlyReturn(value, fn, body)];
  };

function withHeader(text: string, lines: string[]): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  return text.replace(/^\uFEFF?(#!.*\r?\n)?/, `$&${lines.join(newline)}${newline}`);
}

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
  afterEmptying: (text) => withHeader(text, UNLINTED),
  isTestCode: isInSourceTest,
  calls: ['call_expression', 'new_expression'],
};

export const typedFunctions: FunctionSyntax = {
  ...functions,
  returnEarly: returning('undefined as never'),
  // TypeScript wants a constructor to set every field.
  afterEmptying: (text, names) =>
    withHeader(text, names.some((name) => name.endsWith('.constructor')) ? [...UNLINTED, '// @ts-nocheck'] : UNLINTED),
};
