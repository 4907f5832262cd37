import type { TestSyntax } from '../language.ts';
import {
  fieldText,
  findCalls,
  findKinds,
  isKind,
  joinedText,
  namedChildren,
  present,
  unquote,
  wholeChain,
} from '../syntax.ts';

const DECLARES = /^([xf]?)(?:(describe|context|feature|shared_examples(?:_for)?)|it|specify|example|scenario|test)$/;
const ASSERTION = /^(expect|(assert|refute|must|wont|should|verify)\w*|flunk)$/;

/** RSpec, minitest in both its styles, and Rails's `test "name" do`. */
export const tests: TestSyntax = {
  kinds: ['call', 'class', 'method'],
  declare(node) {
    if (!isKind(node, /^call$/)) {
      const declared = { title: fieldText(node, 'name'), modifiers: '' };
      if (isKind(node, /^class$/)) return declared;
      return declared.title.startsWith('test_') ? { ...declared, parts: present(node.field('body')) } : undefined;
    }
    const [whole, prefix, suite] = DECLARES.exec(fieldText(node, 'method')) ?? [];
    const [title, ...metadata] = namedChildren(node.field('arguments'));
    const block = node.field('block');
    if (!whole || !/^(RSpec)?$/.test(fieldText(node, 'receiver')) || !(block || isKind(title, /^string$/)))
      return undefined;
    const options = joinedText(metadata).replace(/\w+:\s*false/g, '');
    return {
      title: title ? unquote(title) : joinedText(present(block?.field('body'))),
      // An example without a block is pending.
      modifiers: `${prefix === 'x' || !block ? 'skip' : ''} ${options}`,
      parts: suite ? undefined : [...metadata, ...namedChildren(block?.field('body'))],
    };
  },
  findAssertions: (test) =>
    [
      ...findCalls(test, 'call', 'method', ASSERTION),
      ...findKinds(test, ['identifier']).filter((name) => name.text() === 'is_expected'),
    ].map(wholeChain),
  skipModifier: /\b(skip|pending)\b/,
  skipCall: /(^|[;{]|\bdo)[ \t]*(skip|pending|omit)\b(?!\s*[=.:])/m,
};
