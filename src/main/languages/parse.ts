import type { SgNode } from '@ast-grep/napi';
import { LRUCache } from 'lru-cache';
import type { Parse, Syntax } from './language.ts';
import { SYNTAXES } from './registry.ts';

/** By the file's name or, failing that, by the `#!` line of its text. */
export function syntaxOf(path: string, text = ''): Syntax | undefined {
  const firstLine = /^#!.*/.exec(text)?.[0] ?? '';
  return SYNTAXES.find(({ files }) => files.test(path)) ?? SYNTAXES.find(({ shebang }) => shebang?.test(firstLine));
}

async function registerGrammars() {
  const napi = await import('@ast-grep/napi');
  const packages = await Promise.all(
    SYNTAXES.map(async ({ grammar, load }) => (load ? [[grammar, (await load()).default] as const] : [])),
  );
  // ast-grep takes only a process's first registration.
  napi.registerDynamicLanguage(Object.fromEntries(packages.flat()));
  return napi;
}

let registered: ReturnType<typeof registerGrammars> | undefined;
const loadGrammars = () => (registered ??= registerGrammars());

export async function loadParser(): Promise<Parse> {
  const { parse } = await loadGrammars();
  return (grammar, text) => parse(grammar, text).root();
}

/** Several rules read the same text. A tree takes many times its text's memory, so few are kept. */
const parsed = new LRUCache<string, Promise<SgNode>>({ maxSize: 1_000_000, sizeCalculation: (_, key) => key.length });

/** Parses on another thread, so that checks can start meanwhile. */
export function parseSource(grammar: string, text: string): Promise<SgNode> {
  const key = `${grammar} ${text}`;
  const root =
    parsed.get(key) ?? loadGrammars().then(async ({ parseAsync }) => (await parseAsync(grammar, text)).root());
  parsed.set(key, root);
  return root;
}
