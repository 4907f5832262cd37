import type { FunctionSyntax } from '../language.ts';
import { afterBrace, fieldText } from '../syntax.ts';

const returnEarly: FunctionSyntax['returnEarly'] = (fn, body) => {
  const type = fieldText(fn, 'type');
  const value =
    { void: '', boolean: 'false' }[type] ?? (/^(byte|short|int|long|float|double|char)$/.test(type) ? '0' : 'null');
  return [afterBrace(body, `if (true) return ${value};`)];
};

export const functions: FunctionSyntax = { kinds: ['method_declaration'], returnEarly };
