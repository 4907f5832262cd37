import type { TestSyntax } from '../language.ts';
import { fieldText, findCalls, findKinds, isKind, joinedText, namedChildren, present } from '../syntax.ts';

export const tests: TestSyntax = {
  kinds: ['class_definition', 'function_definition'],
  declare(node) {
    const decorators = namedChildren(node.parent()).filter((child) => isKind(child, /^decorator$/));
    // A mark in a table skips only its own row, which the runner reports.
    const modifiers = joinedText(decorators.filter((decorator) => !/^@[\w.]*parametrize\(/.test(decorator.text())));
    const declared = { title: fieldText(node, 'name'), modifiers };
    if (isKind(node, /^class/)) return declared;
    const isLocal = node.ancestors().some((ancestor) => isKind(ancestor, /^function_definition$/));
    const isTest = !isLocal && declared.title.startsWith('test') && !/fixture/.test(declared.modifiers);
    return isTest
      ? { ...declared, parts: present(...decorators, node.field('parameters'), node.field('body')) }
      : undefined;
  },
  findAssertions: (test) => [
    ...findKinds(test, ['assert_statement']),
    ...findCalls(test, 'call', 'function', /(^|\.)(_?(assert|check|expect|verify)\w*|raises|warns|fail)$/),
  ],
  skipModifier: /\b(skip\w*|xfail|expectedFailure)\b/,
  skipCall: /\b(\w+\.(skipTest|xfail)|pytest\.skip)\(/,
};
