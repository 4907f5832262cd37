import type { SgNode } from '@ast-grep/napi';
import type { TestSyntax } from '../language.ts';
import { fieldText, findCalls, isKind } from '../syntax.ts';
import { nameOf } from './functions.ts';

const TEST_MACRO =
  /^(?:(?:TYPED_)?TEST(?:_[FP]|_CASE)?|Test|SCENARIO|START_TEST|BOOST_AUTO_TEST_CASE)\s*\((.*?)\)\s*(?:\{|$)/s;

/** The grammar takes `TEST_CASE("name") { ... }` for a call with a block after it. */
function bodyOf(node: SgNode): SgNode | undefined {
  const body = node.field('body') ?? node.parent()?.next();
  return body && isKind(body, /^compound_statement$/) ? body : undefined;
}

/** A test program's `main`, functions named `test...`, and the macros of GoogleTest, Catch2, Check and others. */
export const tests: TestSyntax = {
  kinds: ['function_definition', 'call_expression'],
  declare(node) {
    const isCall = isKind(node, /^call/);
    const given = TEST_MACRO.exec(isCall ? node.text() : fieldText(node, 'declarator'))?.[1];
    const title = given ? (/^"(.*?)"/.exec(given)?.[1] ?? given.replace(/\s*,\s*/g, ' > ')) : nameOf(node);
    const body = (given || /^(test|main$)/i.test(title)) && bodyOf(node);
    return body ? { title, modifiers: given ?? '', parts: [body] } : undefined;
  },
  findAssertions: (test) =>
    findCalls(
      bodyOf(test) ?? test,
      'call_expression',
      'function',
      /assert|^(BOOST_)?(expect|require|check|verify|fail)/i,
    ),
  skipModifier: /\bDISABLED_/,
  skipCall: /\b(GTEST_SKIP|SKIP|TEST_IGNORE\w*)\(/,
};
