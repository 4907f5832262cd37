import type { SgNode } from '@ast-grep/napi';
import type { FunctionSyntax } from '../language.ts';
import { afterBrace, fieldText, isKind } from '../syntax.ts';

const returnEarly: FunctionSyntax['returnEarly'] = (fn, body) => {
  const type = fieldText(fn, 'type');
  const value =
    { void: '', boolean: 'false' }[type] ?? (/^(byte|short|int|long|float|double|char)$/.test(type) ? '0' : 'null');
  return [afterBrace(body, `if (true) return ${value};`)];
};

/** Instance fields and constructors run later than the class loads. */
function namesCalledBy(call: SgNode): string[] {
  const place = call.ancestors().find((node) => isKind(node, /^(field|method|constructor)_declaration$|^lambda/));
  const runsLater =
    isKind(place, /^(constructor|lambda)/) ||
    (isKind(place, /^field/) && !/\bstatic\b/.test(place?.child(0)?.text() ?? ''));
  const object = fieldText(call, 'object');
  return runsLater ? [] : [`${object && `${object}.`}${fieldText(call, 'name')}`];
}

export const functions: FunctionSyntax = {
  kinds: ['method_declaration'],
  returnEarly,
  calls: ['method_invocation'],
  namesCalledBy,
};
