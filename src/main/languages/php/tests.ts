import type { SgNode } from '@ast-grep/napi';
import type { DeclaredTest, TestSyntax } from '../language.ts';
import { fieldText, findCalls, isKind, joinedText, namedChildren, present, unquote, wholeChain } from '../syntax.ts';

const ASSERTION = /^(assert|expect|verify|fail$)/;

function declareWithPest(call: SgNode): DeclaredTest | undefined {
  const word = fieldText(call, 'function');
  const [title, ...rest] = namedChildren(call.field('arguments'));
  if (!title || !/^(it|test|describe)$/.test(word)) return undefined;
  const modifiers = rest.length > 0 ? wholeChain(call).text().slice(call.text().length) : 'todo';
  return { title: unquote(title), modifiers, parts: word === 'describe' ? undefined : rest };
}

/** PHPUnit and Pest. */
export const tests: TestSyntax = {
  kinds: ['class_declaration', 'method_declaration', 'function_call_expression'],
  declare(node) {
    if (isKind(node, /^function_call/)) return declareWithPest(node);
    const attributes = namedChildren(node).filter((child) => isKind(child, /^attribute_list$/));
    const declared = { title: fieldText(node, 'name'), modifiers: joinedText(attributes) };
    if (isKind(node, /^class/)) return declared;
    const docblock = isKind(node.prev(), /^comment$/) ? joinedText(present(node.prev())) : '';
    const isTest =
      declared.title.startsWith('test') || /[[,\\\s]Test\s*[,\]]/.test(declared.modifiers) || /@test\b/.test(docblock);
    return isTest ? { ...declared, parts: present(...attributes, node.field('body')) } : undefined;
  },
  findAssertions: (test) =>
    [
      ...findCalls(test, 'member_call_expression', 'name', ASSERTION),
      ...findCalls(test, 'scoped_call_expression', 'name', ASSERTION),
      ...findCalls(test, 'function_call_expression', 'function', ASSERTION),
    ].map(wholeChain),
  skipModifier: /\b(skip|todo)\b/,
  skipCall: /\bmarkTest(Skipped|Incomplete)\(/,
};
