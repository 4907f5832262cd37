import type { SgNode } from '@ast-grep/napi';
import { attributesOf, TEST_ATTRIBUTE } from './rust-tests.ts';
import { fieldText, findKinds, isKind, type Language, namedChildren } from './syntax.ts';

interface Declared {
  title: string;
  /** All that makes up the test. Without it, this is a suite. */
  parts?: SgNode[];
  /** Decorators, attributes or `.skip`, as written. */
  modifiers: string;
}

interface Finder {
  kinds: string[];
  declare(node: SgNode): Declared | undefined;
  countAssertions(test: SgNode): number;
}

const unquote = (node: SgNode) =>
  node
    .text()
    .replace(/^(['"`])(.*)\1$/s, '$2')
    .replace(/\\(['"`])/g, '$1');
const textOf = (nodes: SgNode[]) => nodes.map((node) => node.text()).join(' ');
const present = (...nodes: (SgNode | null)[]) => nodes.filter((node) => node !== null);
const countCalls = (test: SgNode, kind: string, field: string, pattern: RegExp) =>
  findKinds(test, [kind]).filter((call) => pattern.test(fieldText(call, field))).length;

const SCRIPT_CALLEE = /^(?:\w+\.)??([xf]?)(describe|suite|context|test|it|specify|tape)((?:\.\w+)*)(?:[(`]|$)/;
const SCRIPT_ASSERTION =
  /^(expect(\.soft)?|expectTypeOf|(\w{0,2}t\.)?(assert|expect|check|verify)\w*(\.\w+)*|\w{0,2}t\['throws'\]|\w{0,2}t\.(ok|not\w*|is\w*|true|false|(deep|strict|loose)*equals?|same|throws\w*|doesNot\w+|rejects|match|error|like|regex|truthy|falsy|snapshot)|(deep|strict|not)*equal|ok|throws|rejects)$|\.should\.[\w.]+$/i;

const script: Finder = {
  kinds: ['call_expression'],
  declare(node) {
    const callee = node.field('function');
    const [, prefix, word = '', members = ''] = SCRIPT_CALLEE.exec(callee?.text() ?? '') ?? [];
    const [title, ...rest] = namedChildren(node.field('arguments'));
    const hasBody =
      rest.some((arg) => isKind(arg, /function/)) || (rest.length > 0 && !/^\w+\.test$/.test(callee?.text() ?? ''));
    if (!word || !title || /before|after|step|use|extend/.test(members) || !(hasBody || /todo/.test(members)))
      return undefined;
    if (!isKind(title, /string|identifier|binary|member/) || /each$/.test(callee?.text() ?? '')) return undefined;
    const options = textOf(rest.filter((arg) => isKind(arg, /^object$/))).replace(/\w+:\s*false/g, '');
    const modifiers = `${prefix === 'x' ? 'skip' : ''} ${members} ${options}`;
    const table = present(callee?.field('arguments') ?? null);
    return {
      title: unquote(title),
      modifiers,
      parts: /describe|suite|context/.test(word + members) ? undefined : [...table, ...rest],
    };
  },
  countAssertions: (test) => countCalls(test, 'call_expression', 'function', SCRIPT_ASSERTION),
};

const python: Finder = {
  kinds: ['class_definition', 'function_definition'],
  declare(node) {
    const decorators = namedChildren(node.parent()).filter((child) => isKind(child, /^decorator$/));
    const declared = { title: fieldText(node, 'name'), modifiers: textOf(decorators) };
    if (isKind(node, /^class/)) return declared;
    const isLocal = node.ancestors().some((ancestor) => isKind(ancestor, /^function_definition$/));
    const isTest = !isLocal && declared.title.startsWith('test') && !/fixture/.test(declared.modifiers);
    return isTest
      ? { ...declared, parts: present(...decorators, node.field('parameters'), node.field('body')) }
      : undefined;
  },
  countAssertions: (test) =>
    findKinds(test, ['assert_statement']).length +
    countCalls(test, 'call', 'function', /(^|\.)(_?(assert|check|expect|verify)\w*|raises|warns|fail)$/),
};

const go: Finder = {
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
  countAssertions: (test) =>
    countCalls(
      test,
      'call_expression',
      'function',
      /^(t|tt|f|tb)\.(Error|Fatal|Fail)\w*$|^(assert|require|check|expect|verify|must)/,
    ),
};

const rust: Finder = {
  kinds: ['mod_item', 'function_item'],
  declare(node) {
    const attributes = attributesOf(node);
    const declared = { title: fieldText(node, 'name'), modifiers: textOf(attributes) };
    if (isKind(node, /^mod/)) return declared;
    return TEST_ATTRIBUTE.test(declared.modifiers)
      ? { ...declared, parts: present(...attributes, node.field('body')) }
      : undefined;
  },
  countAssertions: (test) =>
    countCalls(test, 'macro_invocation', 'macro', /assert/) +
    countCalls(test, 'call_expression', 'function', /^(assert|check|expect|verify)/),
};

const java: Finder = {
  kinds: ['class_declaration', 'method_declaration'],
  declare(node) {
    const annotations = namedChildren(node).filter((child) => isKind(child, /^modifiers$/));
    const declared = { title: fieldText(node, 'name'), modifiers: textOf(annotations) };
    if (isKind(node, /^class/)) return declared;
    return /@[\w.]*Test\b/.test(declared.modifiers)
      ? { ...declared, parts: present(...annotations, node.field('body')) }
      : undefined;
  },
  countAssertions: (test) => countCalls(test, 'method_invocation', 'name', /^(assert|verify|fail)/),
};

export const TEST_FINDERS: Record<Language, Finder> = {
  javascript: script,
  typescript: script,
  tsx: script,
  python,
  go,
  rust,
  java,
};
