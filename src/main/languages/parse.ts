import type { SgNode } from '@ast-grep/napi';
import type { Parse, Syntax } from './language.ts';
import { SYNTAXES } from './registry.ts';

/** By the file's name or, failing that, by the `#!` line of its text. */
export function syntaxOf(path: string, text = ''): Syntax | undefined {
  const firstLine = /^#!.*/.exec(text)?.[0] ?? '';
  return SYNTAXES.find(({ files }) => files.test(path)) ?? SYNTAXES.find(({ shebang }) => shebang?.test(firstLine));
}

async function registerGrammars(): Promise<Parse> {
  const napi = await import('@ast-grep/napi');
  const packages = await Promise.all(
    SYNTAXES.map(async ({ grammar, load }) => (load ? [[grammar, (await load()).default] as const] : [])),
  );
  // ast-grep takes only a process's first registration.
  napi.registerDynamicLanguage(Object.fromEntries(packages.flat()));
  return (grammar, text) => napi.parse(grammar, text).root();
}

let parser: Promise<Parse> | undefined;

export const loadParser = (): Promise<Parse> => (parser ??= registerGrammars());

export const parseSource = async (grammar: string, text: string): Promise<SgNode> =>
  (await loadParser())(grammar, text);
