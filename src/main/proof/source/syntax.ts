import type { SgNode } from '@ast-grep/napi';
import { digest } from '../../workspace/digest.ts';

export type Language = 'javascript' | 'typescript' | 'tsx' | 'python' | 'go' | 'rust' | 'java';

const EXTENSIONS: [RegExp, Language][] = [
  [/\.([cm]?js|jsx)$/, 'javascript'],
  [/\.[cm]?ts$/, 'typescript'],
  [/\.tsx$/, 'tsx'],
  [/\.py$/, 'python'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.java$/, 'java'],
];

export const languageOf = (path: string): Language | undefined =>
  EXTENSIONS.find(([pattern]) => pattern.test(path))?.[1];

async function loadParser() {
  const [napi, go, java, python, rust] = await Promise.all([
    import('@ast-grep/napi'),
    import('@ast-grep/lang-go'),
    import('@ast-grep/lang-java'),
    import('@ast-grep/lang-python'),
    import('@ast-grep/lang-rust'),
  ]);
  // ast-grep takes only a process's first registration.
  napi.registerDynamicLanguage({
    go: go.default,
    java: java.default,
    python: python.default,
    rust: rust.default,
  });
  return napi.parse;
}

let parser: ReturnType<typeof loadParser> | undefined;

export async function parseSource(language: Language, text: string): Promise<SgNode> {
  parser ??= loadParser();
  return (await parser)(language, text).root();
}

export const isKind = (node: SgNode | null | undefined, pattern: RegExp): boolean =>
  pattern.test(String(node?.kind() ?? ''));

export const fieldText = (node: SgNode | null | undefined, name: string): string => node?.field(name)?.text() ?? '';

export const findKinds = (node: SgNode, kinds: string[]): SgNode[] =>
  node.findAll({ rule: { any: kinds.map((kind) => ({ kind })) } });

export const namedChildren = (node: SgNode | null | undefined): SgNode[] =>
  node?.children().filter((child) => child.isNamed() && !isKind(child, /comment/)) ?? [];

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
export function fingerprint(nodes: SgNode[], leaveOut: SgNode[] = []): string {
  const tokens: string[] = [];
  const skip = new Set(leaveOut.map((node) => node.id()));
  for (const node of nodes) collectTokens(node, tokens, skip);
  return digest(tokens);
}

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
