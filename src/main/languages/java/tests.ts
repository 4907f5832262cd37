import type { TestSyntax } from '../language.ts';
import { fieldText, findCalls, isKind, joinedText, namedChildren, present, wholeChain } from '../syntax.ts';

export const tests: TestSyntax = {
  kinds: ['class_declaration', 'method_declaration'],
  declare(node) {
    const annotations = namedChildren(node).filter((child) => isKind(child, /^modifiers$/));
    const declared = { title: fieldText(node, 'name'), modifiers: joinedText(annotations) };
    if (isKind(node, /^class/)) return declared;
    return /@[\w.]*Test\b/.test(declared.modifiers)
      ? { ...declared, parts: present(...annotations, node.field('body')) }
      : undefined;
  },
  findAssertions: (test) => findCalls(test, 'method_invocation', 'name', /^(assert|verify|fail)/).map(wholeChain),
};
