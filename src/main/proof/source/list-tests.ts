import { parseSource, syntaxOf } from '../../languages/parse.ts';
import { findKinds, fingerprint, isKind, withoutStrings } from '../../languages/syntax.ts';
import type { SourceTest } from './types.ts';

const SKIPPING_MODIFIER = /\b(skip\w*|todo|fixme|fails|failing|xfail|expectedFailure|ignore|Disabled|Ignore)\b/;
/** Iterators and queries have a `skip` too. */
const SKIPPING_CALL = /\b(\w+\.(Skip|Skipf|SkipNow|skipTest|xfail)|(\w?t|this|test|ctx|context|pytest)\.(skip|todo))\(/;

/** The tests that a file declares, in order. Undefined for a language that cannot be parsed. */
export async function listTests(path: string, text: string): Promise<SourceTest[] | undefined> {
  const syntax = syntaxOf(path, text);
  if (!syntax) return undefined;
  const finder = syntax.tests;
  const found = findKinds(await parseSource(syntax.grammar, text), finder.kinds).flatMap((node) => {
    const declared = finder.declare(node);
    return declared ? [{ node, declared }] : [];
  });
  const declarations = new Map(found.map(({ node, declared }) => [node.id(), declared]));
  // A subtest is listed by itself, so adding one does not change the test around it.
  const statements = found.map(
    ({ node }) => (isKind(node.parent(), /^expression_statement$/) && node.parent()) || node,
  );

  return found.flatMap(({ node, declared }) => {
    if (!declared.parts) return [];

    const chain = [
      ...node
        .ancestors()
        .reverse()
        .flatMap((ancestor) => declarations.get(ancestor.id()) ?? []),
      declared,
    ];
    const skipped =
      chain.some(({ modifiers }) => SKIPPING_MODIFIER.test(withoutStrings(modifiers))) ||
      SKIPPING_CALL.test(withoutStrings(node.text()));
    const assertionNodes = finder.findAssertions(node).sort((a, b) => a.range().start.index - b.range().start.index);
    return {
      name: chain.map(({ title }) => title).join(' > '),
      fingerprint: `${fingerprint(declared.parts, statements)}${skipped ? '-skipped' : ''}`,
      assertions: assertionNodes.length,
      node,
      assertionNodes,
      skipped,
    };
  });
}
