import type { TestSyntax } from '../language.ts';
import { fieldText, findCalls, findKinds, isKind, joinedText, namedChildren, present, wholeChain } from '../syntax.ts';

/** JUnit 3, 4 and 5, and TestNG. */
export const tests: TestSyntax = {
  kinds: ['class_declaration', 'method_declaration'],
  declare(node) {
    const annotations = namedChildren(node).filter((child) => isKind(child, /^modifiers$/));
    const declared = { title: fieldText(node, 'name'), modifiers: joinedText(annotations) };
    if (isKind(node, /^class/)) return declared;
    const isTest =
      /@(?!Before|After)[\w.]*Test(Factory|Template)?\b/.test(declared.modifiers) ||
      (declared.title.startsWith('test') && /\bTestCase\b/.test(fieldText(node.parent()?.parent(), 'superclass')));
    return isTest ? { ...declared, parts: present(...annotations, node.field('body')) } : undefined;
  },
  findAssertions: (test) => [
    ...findKinds(test, ['element_value_pair']).filter((pair) => fieldText(pair, 'key').startsWith('expected')),
    ...findCalls(test, 'method_invocation', 'name', /^(assert|verify|fail)/).map(wholeChain),
  ],
  skipModifier: /\b(Disabled\w*|Enabled(If|On|For)\w*|Ignore|enabled\s*=\s*false)\b/,
  skipCall: /\b(assume(True|False|That|NotNull)|Assumptions\.abort)\(/,
};
