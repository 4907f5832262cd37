// As in SuperTest's `get('/').expect('Location', '/home').expect(302, 'Found', done)`, which checks three values.
import type { SgNode } from '@ast-grep/napi';
import { findCalls, isKind, namedChildren } from '../syntax.ts';

const CHAINED_EXPECT = /\)\s*(\/\/.*\s*)*\.expect$/;
const CALLBACK = /^(done|cb|callback|next|resolve)$/;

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
  findCalls(test, 'call_expression', 'function', CHAINED_EXPECT).flatMap(valuesOf);

export function isExpectedValue(node: SgNode): boolean {
  const list = node.parent();
  return list?.kind() === 'arguments' && CHAINED_EXPECT.test(list.parent()?.field('function')?.text() ?? '');
}
