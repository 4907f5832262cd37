import type { FunctionSyntax } from '../language.ts';
import { afterBrace, isKind } from '../syntax.ts';

export const functions: FunctionSyntax = {
  kinds: ['function_definition'],
  returnEarly: (_, body) => (isKind(body, /^(compound_statement|subshell)$/) ? [afterBrace(body, 'return 0;')] : []),
};
