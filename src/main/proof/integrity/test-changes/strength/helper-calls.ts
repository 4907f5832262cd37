import type { SgNode } from '@ast-grep/napi';
import { isKind, namedChildren } from '../../../../languages/syntax.ts';
import type { Asserting, SourceTest } from '../../../source/types.ts';
import { conditionsOf, isOutOfReach } from '../reach.ts';

const CALL = /call|command$|invocation/;

const leavesOf = (node: SgNode): SgNode[] => (node.isLeaf() ? [node] : namedChildren(node).flatMap(leavesOf));

/** A test's calls of helpers that assert, where they are sure to run. */
export function findHelperCalls({
  node,
  assertionNodes,
  helpers,
}: Asserting & Pick<SourceTest, 'helpers'>): { call: SgNode; helper: Asserting }[] {
  if (helpers().size === 0) return [];
  return leavesOf(node).flatMap((name) => {
    const helper = helpers().get(name.text());
    const call = helper && [name.parent(), name.parent()?.parent()].find((outer) => isKind(outer, CALL));
    const runs = call && conditionsOf(call, node).length === 0 && !isOutOfReach(call, node, assertionNodes);
    return runs ? { call, helper } : [];
  });
}
