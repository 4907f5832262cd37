import type { SgNode } from '@ast-grep/napi';
import { cached } from '../../shared/cached.ts';
import { digest } from '../text/digest.ts';

export const isKind = (node: SgNode | null | undefined, pattern: RegExp): boolean =>
  pattern.test(String(node?.kind() ?? ''));

export const fieldText = (node: SgNode | null | undefined, name: string): string => node?.field(name)?.text() ?? '';

export const findKinds = (node: SgNode, kinds: string[]): SgNode[] =>
  node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });

export const namedChildren = (node: SgNode | null | undefined): SgNode[] =>
  node?.children().filter((child) => child.isNamed() && !isKind(child, /comment/)) ?? [];

export const idsOf = (nodes: SgNode[]): Set<number> => new Set(nodes.map((node) => node.id()));

const LAYOUT_ONLY = /^(parenthesized_expression|formal_parameters|[,;()]|\s*)$|comment|line_continuation/;

function collectTokens(node: SgNode, tokens: string[], skip: ReadonlySet<number>): void {
  const kind = String(node.kind());
  if (kind.includes('comment') || (skip.size > 0 && skip.has(node.id()))) return;
  if (kind === 'string') {
    tokens.push(
      `"${node
        .text()
        .replace(/\\?['"]/g, '"')
        .replaceAll('\r', '')}`,
    );
    return;
  }
  const children = node.children();
  if (LAYOUT_ONLY.test(kind)) for (const child of children) collectTokens(child, tokens, skip);
  else if (children.length === 0) tokens.push(node.text().replaceAll('\r', ''));
  else {
    tokens.push('(');
    for (const child of children) collectTokens(child, tokens, skip);
    tokens.push(')');
    // Some grammars leave a literal's text out of its children.
    if (kind.endsWith('string_literal')) tokens.push(node.text().replaceAll('\r', ''));
  }
}

/** The same for code that differs only in layout, comments, quotes and optional punctuation. */
export function fingerprint(nodes: SgNode[], leaveOut: ReadonlySet<number> = new Set()): string {
  const tokens: string[] = [];
  for (const node of nodes) collectTokens(node, tokens, leaveOut);
  return digest(tokens);
}

export const fingerprintOf = cached((node: SgNode) => fingerprint([node]));

export const isSameCode = (a: SgNode, b: SgNode): boolean =>
  a.text() === b.text() || fingerprintOf(a) === fingerprintOf(b);

export const withoutStrings = (code: string): string => code.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, '""');

export interface Splice {
  start: number;
  end: number;
  text: string;
}

export const replace = (node: SgNode, text: string): Splice => ({
  start: node.range().start.index,
  end: node.range().end.index,
  text,
});

export const insertAt = (index: number, text: string): Splice => ({ start: index, end: index, text });

/** The splices must not overlap. */
export function applySplices(source: string, splices: Splice[]): string {
  return splices
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .reduceRight((text, { start, end, text: inserted }) => text.slice(0, start) + inserted + text.slice(end), source);
}

export const afterBrace = (body: SgNode, text: string): Splice => insertAt(body.range().start.index + 1, ` ${text} `);

export const unquote = (node: SgNode): string =>
  node
    .text()
    .replace(/^(['"`])(.*)\1$/s, '$2')
    .replace(/\\(['"`])/g, '$1');

export const joinedText = (nodes: SgNode[]): string => nodes.map((node) => node.text()).join(' ');

export const present = (...nodes: (SgNode | null | undefined)[]): SgNode[] => nodes.flatMap((node) => node ?? []);

/** The nodes of a kind whose field, such as a call's `function`, matches. */
export const findCalls = (within: SgNode, kind: string, field: string, pattern: RegExp): SgNode[] =>
  findKinds(within, [kind]).filter((call) => pattern.test(fieldText(call, field)));

const CHAINED = /^(member_expression|call_expression|method_invocation|call|member_call_expression)$/;

/** From `expect(a)` to all of `expect(a).not.toBe(b)`. */
export function wholeChain(node: SgNode): SgNode {
  const parent = node.parent();
  return parent && isKind(parent, CHAINED) && parent.child(0)?.id() === node.id() ? wholeChain(parent) : node;
}

/** Puts the texts in the places of some nodes, in order. Places that are left over go, and texts that are left over are added at `end`. */
export function replaceNodes(source: string, places: Omit<Splice, 'text'>[], texts: string[], end: number): Splice[] {
  return [
    ...places.map((place, index) => {
      const text = texts[index] ?? '';
      const takesItsBlank = !text && /^\r?\n/.test(source.slice(place.end));
      return {
        start: takesItsBlank ? source.slice(0, place.start).trimEnd().length : place.start,
        end: place.end,
        text,
      };
    }),
    ...texts.slice(places.length).map((text) => insertAt(end, `\n${text}\n`)),
  ];
}
