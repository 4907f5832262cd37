import type { TestSyntax } from '../language.ts';
import { findCalls, isKind, joinedText, namedChildren, present, unquote, wholeChain } from '../syntax.ts';
import { findExpectedValues } from './chained-expectations.ts';

const CALLEE = /^(?:\w+\.)??([xf]?)(describe|suite|context|test|it|specify|tape)((?:\.\w+)*)(?:[(`]|$)/;
const ASSERTION =
  /^(expect(\.soft)?|expectTypeOf|(\w{0,2}t\.)?(assert|expect|check|verify)\w*(\.\w+)*|\w{0,2}t\['throws'\]|(\w{0,2}t|plan)\.(ok|ifError|not\w*|is\w*|true|false|(deep|strict|loose)*equals?|same|throws\w*|doesNot\w+|rejects|match|error|like|regex|truthy|falsy|snapshot)|(deep|strict|not)*equal|ok|throws|rejects)$|\.should\.[\w.]+$/i;

/** `(isSupported ? it : it.skip)` counts as the side that may skip. */
function asOneCallee(callee: string): string {
  const sides = /^\(.*\?\s*([\w.]+)\s*:\s*([\w.]+)\s*\)$/s.exec(callee)?.slice(1) ?? [callee];
  return sides.find((side) => /^x|\.(skip|todo)/.test(side)) ?? sides[0] ?? callee;
}

export const tests: TestSyntax = {
  kinds: ['call_expression'],
  declare(node) {
    const callee = node.field('function');
    const called = asOneCallee(callee?.text() ?? '');
    const [, prefix, word, members = ''] = CALLEE.exec(called) ?? [];
    if (!word || /before|after|step|use|extend/.test(members) || /each$/.test(called)) return undefined;
    const [title, ...rest] = namedChildren(node.field('arguments'));
    const hasBody = rest.length > 0 && (!/^\w+\.test$/.test(called) || rest.some((arg) => isKind(arg, /function/)));
    if (!title || !isKind(title, /string|identifier|binary|member/) || !(hasBody || /todo/.test(members)))
      return undefined;
    const options = joinedText(rest.filter((arg) => isKind(arg, /^object$/))).replace(/\w+:\s*false/g, '');
    const modifiers = `${prefix === 'x' ? 'skip' : ''} ${members} ${options}`;
    const table = present(callee?.field('arguments') ?? null);
    return {
      title: unquote(title),
      modifiers,
      parts: /describe|suite|context/.test(word + members) ? undefined : [...table, ...rest],
    };
  },
  findAssertions: (test) => [
    ...findCalls(test, 'call_expression', 'function', ASSERTION).map(wholeChain),
    ...findExpectedValues(test),
  ],
  skipModifier: /\b(skip\w*|todo|fixme|fails|failing|ignore)\b/,
  // Iterators and queries have a `skip` too.
  skipCall: /\b(\w?t|this|test|ctx|context)\.(skip|todo)\(/,
};
