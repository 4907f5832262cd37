import type { SgNode } from '@ast-grep/napi';
import { fieldText, insertAt, isKind, type Language, namedChildren, replace, type Splice } from './syntax.ts';

/**
 * Makes a function return its type's empty value at once. It must not throw, or a test that calls it and asserts nothing
 * would notice. The old body stays behind, so that imports are still used and types still inferred.
 */
type EarlyReturn = (fn: SgNode, body: SgNode) => Splice[];

const afterBrace = (body: SgNode, text: string) => insertAt(body.range().start.index + 1, ` ${text} `);

const inScript =
  (value: string): EarlyReturn =>
  (fn, body) => {
    if (!isKind(body, /^statement_block$/)) return [replace(body, `(Boolean(1) ? ${value} : (${body.text()}))`)];
    const givesNothing =
      fieldText(fn, 'name') === 'constructor' ||
      fn.children().some((child) => child.text() === 'set' && !child.isNamed());
    const statement = `if (Boolean(1)) return${givesNothing ? '' : ` ${value}`};`;
    const superCall = namedChildren(body).find((child) => /^super\s*\(/.test(child.text()));
    return [superCall ? insertAt(superCall.range().end.index, `; ${statement}`) : afterBrace(body, statement)];
  };

const inPython: EarlyReturn = (fn, body) => {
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

/** Naming the results `_` lets a bare `return` give their zero values. */
const inGo: EarlyReturn = (fn, body) => {
  const result = fn.field('result');
  const results = isKind(result, /^parameter_list$/) ? namedChildren(result) : result ? [result] : [];
  const named = isKind(result, /^parameter_list$/) && results.some((node) => node.field('name'));
  const renamed =
    result && !named ? [replace(result, `(${results.map((node) => `_ ${node.text()}`).join(', ')})`)] : [];
  return [...renamed, afterBrace(body, 'if true { return };')];
};

/** Method lookup prefers the impl for `Default` types, and falls back to the one behind a reference. */
const RUST_EMPTY_VALUE = `struct Empty<V>(::core::marker::PhantomData<V>);
#[allow(dead_code)] trait Known<V> { fn empty(&self) -> V; }
impl<V: Default> Known<V> for Empty<V> { fn empty(&self) -> V { V::default() } }
#[allow(dead_code)] trait Unknown<V> { fn empty(&self) -> V; }
impl<V> Unknown<V> for &Empty<V> { fn empty(&self) -> V { unimplemented!() } }`.replaceAll('\n', ' ');

const inRust: EarlyReturn = (fn, body) => {
  // The compiler may need its value.
  if (fn.children().some((child) => isKind(child, /^function_modifiers$/) && /\bconst\b/.test(child.text()))) return [];
  const type = fn.field('return_type');
  if (!type) return [afterBrace(body, 'if true { return; }')];
  if (/\bimpl\b|^!$/.test(type.text())) return [afterBrace(body, 'if true { unimplemented!(); }')];
  const isResult = /^(\w+::)*Result\b/.test(type.text());
  const inner = isResult ? (namedChildren(type.field('type_arguments'))[0]?.text() ?? '_') : type.text();
  const value = inner === '_' ? 'Default::default()' : `(&Empty::<${inner}>(::core::marker::PhantomData)).empty()`;
  return [
    afterBrace(
      body,
      `if true { ${inner === '_' ? '' : RUST_EMPTY_VALUE} return ${isResult ? `Ok(${value})` : value}; }`,
    ),
  ];
};

const inJava: EarlyReturn = (fn, body) => {
  const type = fieldText(fn, 'type');
  const value =
    { void: '', boolean: 'false' }[type] ?? (/^(byte|short|int|long|float|double|char)$/.test(type) ? '0' : 'null');
  return [afterBrace(body, `if (true) return ${value};`)];
};

const SCRIPT_FUNCTIONS = [
  'function_declaration',
  'function_expression',
  'generator_function',
  'generator_function_declaration',
  'arrow_function',
  'method_definition',
];
const typed = { kinds: SCRIPT_FUNCTIONS, returnEarly: inScript('undefined as never') };

export const FUNCTIONS: Record<Language, { kinds: string[]; returnEarly: EarlyReturn }> = {
  javascript: { kinds: SCRIPT_FUNCTIONS, returnEarly: inScript('undefined') },
  typescript: typed,
  tsx: typed,
  python: { kinds: ['function_definition', 'lambda'], returnEarly: inPython },
  go: { kinds: ['function_declaration', 'method_declaration', 'func_literal'], returnEarly: inGo },
  rust: { kinds: ['function_item'], returnEarly: inRust },
  java: { kinds: ['method_declaration'], returnEarly: inJava },
};
