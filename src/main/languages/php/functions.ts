import type { SgNode } from '@ast-grep/napi';
import type { FunctionSyntax } from '../language.ts';
import { afterBrace, fieldText, findKinds, isKind, replace } from '../syntax.ts';

const KINDS = ['function_definition', 'method_declaration', 'anonymous_function', 'arrow_function'];
const EMPTY_VALUES = new Map(
  Object.entries({
    int: '0',
    float: '0.0',
    string: "''",
    bool: 'false',
    false: 'false',
    true: 'true',
    array: '[]',
    iterable: '[]',
    object: 'new \\stdClass()',
    callable: '(fn () => null)',
    closure: '(fn () => null)',
  }),
);

function emptyValueOf(returnType: string): string {
  if (/^$|^\?|\b(null|mixed)\b/i.test(returnType)) return 'null';
  const types = returnType.split(/[|&]/).map((type) => type.replace(/[()\s]/g, ''));
  const [plain] = types.flatMap((type) => EMPTY_VALUES.get(type.replace(/^\\/, '').toLowerCase()) ?? []);
  const [name] = types;
  const instance = `(new \\ReflectionClass(${name}::class))->newInstanceWithoutConstructor()`;
  return plain ?? `(is_subclass_of(${name}::class, 'UnitEnum') ? ${name}::cases()[0] : ${instance})`;
}

const isGenerator = (fn: SgNode) =>
  findKinds(fn, ['yield_expression']).some(
    (node) =>
      node
        .ancestors()
        .find((each) => KINDS.includes(String(each.kind())))
        ?.id() === fn.id(),
  );

const returnEarly: FunctionSyntax['returnEarly'] = (fn, body) => {
  const type = fieldText(fn, 'name') === '__toString' ? 'string' : fieldText(fn, 'return_type');
  if (/^never$/i.test(type)) return [];
  if (!isKind(body, /^compound_statement$/))
    return [replace(body, `(true ? ${emptyValueOf(type)} : (${body.text()}))`)];
  const givesNothing = /^(void)?$/i.test(type) || isGenerator(fn);
  return [afterBrace(body, `if (true) return${givesNothing ? '' : ` ${emptyValueOf(type)}`};`)];
};

export const functions: FunctionSyntax = { kinds: KINDS, returnEarly };
