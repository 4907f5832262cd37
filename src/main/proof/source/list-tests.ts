import type { SgNode } from '@ast-grep/napi';
import type { Syntax } from '../../languages/language.ts';
import { parseSource, syntaxOf } from '../../languages/parse.ts';
import { findKinds, fingerprint, idsOf, isKind, withoutStrings } from '../../languages/syntax.ts';
import { findFunctions, flatten } from './functions.ts';
import { hasInlineTests } from './inline-tests.ts';
import type { Asserting, SourceTest } from './types.ts';

const parseTests = ({ grammar, tests }: Syntax, text: string) => parseSource(grammar, tests.prepare?.(text) ?? text);

const assertionsIn = ({ tests }: Syntax, node: SgNode) =>
  tests.findAssertions(node).sort((a, b) => a.range().start.index - b.range().start.index);

/** All of a file's assertions, those of its helpers too. Undefined for a language that cannot be parsed. */
export async function findAssertions(path: string, text: string): Promise<SgNode[] | undefined> {
  const syntax = syntaxOf(path, text);
  return syntax && assertionsIn(syntax, await parseTests(syntax, text));
}

/** Among inline tests, only test code can be a helper. Of two functions with one name, neither is known to be called. */
function findHelpers(syntax: Syntax, root: SgNode, tests: Set<number>, isInline: boolean): Map<string, Asserting> {
  const { isTestCode, ...anywhere } = syntax.functions;
  const helpers = flatten(findFunctions(anywhere, root)).filter(({ node }) => {
    const chain = [node, ...node.ancestors()];
    return !chain.some((outer) => tests.has(outer.id())) && (!isInline || chain.some((outer) => isTestCode?.(outer)));
  });
  return new Map(
    [...Map.groupBy(helpers, ({ name }) => name)].flatMap(([name, [only, other]]) => {
      const assertionNodes = only && !other ? assertionsIn(syntax, only.node) : [];
      return only && assertionNodes.length > 0 ? [[name, { node: only.node, assertionNodes }]] : [];
    }),
  );
}

/** The functions that assert in a file that holds no tests. */
export async function listHelpers(path: string, text: string): Promise<[string, Asserting][]> {
  const syntax = syntaxOf(path, text);
  return syntax ? [...findHelpers(syntax, await parseTests(syntax, text), new Set(), false)] : [];
}

/** The tests that a file declares, in order. Undefined for a language that cannot be parsed. */
export async function listTests(path: string, text: string): Promise<SourceTest[] | undefined> {
  const syntax = syntaxOf(path, text);
  if (!syntax) return undefined;
  const finder = syntax.tests;
  const root = await parseTests(syntax, text);
  const found = findKinds(root, finder.kinds).flatMap((node) => {
    const declared = finder.declare(node);
    return declared ? [{ node, declared }] : [];
  });
  const declarations = new Map(found.map(({ node, declared }) => [node.id(), declared]));
  // A subtest is listed by itself, so adding one does not change the test around it.
  const statements = idsOf(
    found.map(({ node }) => (isKind(node.parent(), /^expression_statement$/) && node.parent()) || node),
  );
  const testIds = idsOf(found.flatMap(({ node, declared }) => (declared.parts ? node : [])));
  let helpers: Map<string, Asserting> | undefined;

  return found.flatMap(({ node, declared }) => {
    const { parts } = declared;
    if (!parts) return [];

    const chain = [
      ...node
        .ancestors()
        .reverse()
        .flatMap((ancestor) => declarations.get(ancestor.id()) ?? []),
      declared,
    ];
    const code = parts.map((part) => part.text()).join('\n');
    const skipped =
      chain.some(({ modifiers }) => finder.skipModifier?.test(withoutStrings(modifiers))) ||
      Boolean(finder.skipCall?.test(withoutStrings(code)));
    const mark = skipped ? '\0skipped' : '';
    // Most tests of a changed file are untouched, and nothing asks for these.
    let [print, assertions]: [string?, SgNode[]?] = [];
    return {
      name: chain.map(({ title }) => title).join(' > '),
      text: code + mark,
      get fingerprint() {
        print ??= fingerprint(parts, statements) + mark;
        return print;
      },
      get assertionNodes() {
        assertions ??= assertionsIn(syntax, node);
        return assertions;
      },
      node,
      skipped,
      helpers: () => (helpers ??= findHelpers(syntax, root, testIds, hasInlineTests(path, text))),
    };
  });
}
