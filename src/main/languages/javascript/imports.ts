import type { SgNode } from '@ast-grep/napi';
import { findCalls, findKinds, isKind, namedChildren, present, unquote } from '../syntax.ts';

const ENDINGS = ['', '.js', '.ts', '.mjs', '.cjs', '.tsx', '.jsx', '.json', '/index.js', '/index.ts'];

export function findImports(root: SgNode): string[][] {
  const declared = findKinds(root, ['import_statement', 'export_statement']).map(
    (node) => node.field('source') ?? namedChildren(node)[0]?.field('source'),
  );
  const called = findCalls(root, 'call_expression', 'function', /^(import|require(\.resolve)?)$/).map(
    (call) => namedChildren(call.field('arguments'))[0],
  );
  return (
    present(...declared, ...called)
      .flatMap((node) => (isKind(node, /string$/) ? unquote(node) : []))
      .filter((name) => name.startsWith('.'))
      // TypeScript imports `a.ts` as `a.js`.
      .map((name) => [...ENDINGS.map((ending) => name + ending), name.replace(/\.([cm]?)js$/, '.$1ts')])
  );
}
