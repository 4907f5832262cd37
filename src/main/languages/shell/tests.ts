import type { TestSyntax } from '../language.ts';
import { fieldText, findKinds, isKind, joinedText, namedChildren, present, unquote } from '../syntax.ts';

const ASSERTION = /^((assert|refute)\w*|test|grep|diff|cmp|fail|run +(-\d+|!))(\s|$)/;

/** bats, and functions named `test...` as shUnit2 has them. */
export const tests: TestSyntax = {
  // `@test "name" { ... }` is no shell, but `@t "name" && { ... }` is.
  prepare: (text) => text.replace(/^([ \t]*)@test([ \t].*?[ \t])\{(?=\s)/gm, '$1@t$2&& {'),
  kinds: ['list', 'function_definition'],
  declare(node) {
    if (isKind(node, /^function/)) {
      const title = fieldText(node, 'name');
      const isTest = title.startsWith('test') || /^.*#\s*@test\b/.test(node.text());
      return isTest ? { title, modifiers: '', parts: present(node.field('body')) } : undefined;
    }
    const [head, body] = namedChildren(node);
    if (fieldText(head, 'name') !== '@t' || !body) return undefined;
    const [, first, ...rest] = namedChildren(head);
    return {
      title: first && rest.length === 0 ? unquote(first) : joinedText(present(first, ...rest)),
      modifiers: '',
      parts: [body],
    };
  },
  findAssertions: (test) =>
    findKinds(test, ['test_command', 'command']).filter(
      (command) => isKind(command, /^test/) || ASSERTION.test(command.text()),
    ),
  skipCall: /(^|[;{]|&&|\|\||\bthen)[ \t]*(skip|startSkipping)(?![\w=-])/m,
};
