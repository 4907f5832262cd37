import type { FunctionSyntax } from '../language.ts';
import { afterBrace, isKind, namedChildren } from '../syntax.ts';
import { isTestItem } from './test-items.ts';

/** Method lookup prefers the impl for `Default` types, and falls back to the one behind a reference. */
const RUST_EMPTY_VALUE = `struct Empty<V>(::core::marker::PhantomData<V>);
#[allow(dead_code)] trait Known<V> { fn empty(&self) -> V; }
impl<V: Default> Known<V> for Empty<V> { fn empty(&self) -> V { V::default() } }
#[allow(dead_code)] trait Unknown<V> { fn empty(&self) -> V; }
impl<V> Unknown<V> for &Empty<V> { fn empty(&self) -> V { unimplemented!() } }`.replaceAll('\n', ' ');

const returnEarly: FunctionSyntax['returnEarly'] = (fn, body) => {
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

export const functions: FunctionSyntax = { kinds: ['function_item'], returnEarly, isTestCode: isTestItem };
