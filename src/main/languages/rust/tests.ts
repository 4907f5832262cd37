import type { TestSyntax } from '../language.ts';
import { fieldText, findCalls, isKind, joinedText, present } from '../syntax.ts';
import { attributesOf, TEST_ATTRIBUTE } from './test-items.ts';

export const tests: TestSyntax = {
  kinds: ['mod_item', 'function_item'],
  declare(node) {
    const attributes = attributesOf(node);
    const declared = { title: fieldText(node, 'name'), modifiers: joinedText(attributes) };
    if (isKind(node, /^mod/)) return declared;
    return TEST_ATTRIBUTE.test(declared.modifiers)
      ? { ...declared, parts: present(...attributes, node.field('body')) }
      : undefined;
  },
  findAssertions: (test) => [
    ...findCalls(test, 'macro_invocation', 'macro', /assert/),
    ...findCalls(test, 'call_expression', 'function', /^(assert|check|expect|verify)/),
  ],
  skipModifier: /\bignore\b/,
};
