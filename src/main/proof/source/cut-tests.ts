import { attributesOf } from './rust-tests.ts';
import { applySplices, fieldText, findKinds, insertAt, parseSource, replace } from './syntax.ts';

/** Go refuses an import that nothing uses, so those that only the cut code used become blank ones. */
async function withoutIdleImports(text: string, whole: string): Promise<string> {
  const splices = findKinds(await parseSource('go', text), ['import_spec']).flatMap((spec) => {
    const alias = spec.field('name');
    const name = alias?.text() ?? /(\w+)(?:[./]v\d+)?.$/.exec(fieldText(spec, 'path'))?.[1] ?? '';
    const isUsedIn = (code: string) => new RegExp(`(?<![\\w./"])${RegExp.escape(name)}\\.\\w`).test(code);
    if (isUsedIn(text) || !isUsedIn(whole)) return [];
    return alias ? replace(alias, '_') : insertAt(spec.range().start.index, '_ ');
  });
  return applySplices(text, splices);
}

/** A Go or Rust file without the test functions of those names. Its helpers stay, since other tests may need them. */
export async function cutTests(language: 'go' | 'rust', text: string, names: string[]): Promise<string> {
  const kind = language === 'go' ? 'function_declaration' : 'function_item';
  const splices = findKinds(await parseSource(language, text), [kind])
    .filter((node) => names.includes(fieldText(node, 'name')))
    .flatMap((node) => [...attributesOf(node), node])
    .map((node) => replace(node, ''));
  const cut = applySplices(text, splices);
  return language === 'go' ? withoutIdleImports(cut, text) : cut;
}
