import type { TestSyntax } from '../language.ts';
import { fieldText, findCalls, isKind, namedChildren, present, unquote } from '../syntax.ts';

export const tests: TestSyntax = {
  kinds: ['function_declaration', 'method_declaration', 'call_expression'],
  declare(node) {
    if (!isKind(node, /^call/)) {
      const title = fieldText(node, 'name');
      return /^(Test|Example|Fuzz)(?![a-z]|Main$)/.test(title)
        ? { title, modifiers: '', parts: present(node.field('body')) }
        : undefined;
    }
    const [title, body] = namedChildren(node.field('arguments'));
    const isSubtest =
      /^\w+\.Run$/.test(fieldText(node, 'function')) && isKind(title, /string/) && isKind(body, /func_literal/);
    return isSubtest && title && body ? { title: unquote(title), modifiers: '', parts: [body] } : undefined;
  },
  findAssertions: (test) =>
    findCalls(
      test,
      'call_expression',
      'function',
      /^(t|tt|f|tb)\.(Error|Fatal|Fail)\w*$|^(assert|require|check|expect|verify|must)/,
    ),
  skipCall: /\b\w+\.(Skip|Skipf|SkipNow)\(/,
};
