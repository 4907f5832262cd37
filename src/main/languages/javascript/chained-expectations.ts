// As in SuperTest's `get('/').expect('Location', '/home').expect(302, 'Found', done)`, which checks three values.
import type { SgNode } from '@ast-grep/napi';
import { findKinds, isKind, namedChildren } from '../syntax.ts';

const CALLBACK = /^(done|cb|callback|next|resolve)$/;

function isChainedExpect(call: SgNode | null): boolean {
  const callee = call?.field('function');
  return callee?.field('property')?.text() === 'expect' && callee.field('object')?.kind() === 'call_expression';
}

function valuesOf(call: SgNode): SgNode[] {
  const values = namedChildren(call.field('arguments')).filter(
    (value) => !isKind(value, /function|comment/) && !CALLBACK.test(value.text()),
  );
  const [first, second] = values;
  const namesHeader = first && second && isKind(first, /string/);
  return namesHeader ? [second] : values;
}

/** Each value counts as an assertion, so that it makes no difference how they are spread over calls. */
export const findExpectedValues = (test: SgNode): SgNode[] =>
  findKinds(test, ['call_expression']).filter(isChainedExpect).flatMap(valuesOf);

export function isExpectedValue(node: SgNode): boolean {
  const list = node.parent();
  return list?.kind() === 'arguments' && isChainedExpect(list.parent());
}
