import type { SgNode } from '@ast-grep/napi';
import { isKind, isSameCode, namedChildren, withoutStrings } from '../../../../languages/syntax.ts';
import type { Asserting } from '../../../source/types.ts';
import { statementOf, stepBefore } from '../reach.ts';
import { type Assertion, EXACT, isConstant } from './assertions.ts';

const SAYS_NO_ERROR = /\b(ifError|error|noError)\(|Null|\bnull\b|Undefined|Falsy|\bnot\.exist|\(!/;
const SAYS_ERROR = /\bnot\.?(to)?\.?[bB]e|not\w*Equal|NotNull/;
const CAUGHT_ERROR = /\b(e|ex|err|error|exc\w*|cm|ctx)\b/;
const CALLS_THE_CODE = /^(?!new|expect\.)[a-z][\w.]*\(/;
const VALUE_OR_CLASS = /"[^"]*"|'[^']*'|\b([A-Z]\w*|\d+)\b/g;
/** A list, a map or a record, as against a value from somewhere else. */
const WRITTEN_OUT = /^(vec!|&)?[[{]|^[A-Z]\w*[({]/;

/** Go's `v, err := Parse(s)` is followed by a check of `err`, which may go where the test gets its value in another way. */
function guardedRemovedCall(assertion: SgNode, is: Asserting): boolean {
  const statements = assertion.ancestors().filter((node) => isKind(node, /^(if|expression)_statement$/));
  const guard = statements.slice(0, 2).find((node) => /^(if err != nil \{|\w+\.NoError\()/.test(node.text()));
  const callee = /^(?!_,)[\w, ]+, err :?= ([\w.]+\()/.exec((guard && stepBefore(guard)?.text()) ?? '')?.[1];
  return callee !== undefined && !is.node.text().includes(callee);
}

/** The check that a callback got no error may go with the callback, since `await` throws that error. */
function guardedRemovedCallback(assertion: SgNode, was: Asserting, is: Asserting): boolean {
  const check = assertion.text();
  if (!SAYS_NO_ERROR.test(check) || SAYS_ERROR.test(check)) return false;
  const callback = assertion.ancestors().find((node) => isKind(node, /function/));
  const error = (callback?.field('parameter') ?? namedChildren(callback?.field('parameters'))[0])?.text() ?? '';
  if (!/^e(rr(or)?)?$/.test(error)) return false;
  const mention = new RegExp(`\\(!?${error}[,)]`);
  if (!mention.test(check)) return false;
  const awaited = `await ${callback?.parent()?.parent()?.field('function')?.text()}(`;
  const [old, now] = [was.node.text(), is.node.text()];
  const keepsError = mention.test(now) || new RegExp(`\\b${error} =>`).test(now);
  return keepsError ? now.split(awaited).length > old.split(awaited).length : /\bawait\b/.test(now);
}

/** Whether an old assertion only checked for the error of a step that the new test does not take. */
export const isNeedless = (assertion: SgNode, was: Asserting, is: Asserting): boolean =>
  guardedRemovedCall(assertion, is) || guardedRemovedCallback(assertion, was, is);

/** Leaves out the assertions on a caught error whose values have moved into the assertion that expects it. */
export function withoutAbsorbed(old: Assertion[], now: Assertion[]): Assertion[] {
  const bare = (text: string) => text.replace(/[\s'"\\]/g, '');
  const detailsOf = (assertions: Assertion[]) => new Set(assertions.flatMap(({ error = [] }) => error).map(bare));
  const gained = [...detailsOf(now).difference(detailsOf(old))];
  const expected = gained.filter((detail) => !CALLS_THE_CODE.test(detail)).join();
  const isAbsorbed = ({ node, error }: Assertion) =>
    !error &&
    CAUGHT_ERROR.test(withoutStrings(node.text())) &&
    node
      .text()
      .match(VALUE_OR_CLASS)
      ?.every((value) => expected.includes(bare(value))) &&
    !now.some((other) => isSameCode(other.node, node));
  return expected ? old.filter((assertion) => !isAbsorbed(assertion)) : old;
}

/** Whether an assertion holds a value's field, item or size against plain values, so that `expected` settles it too. */
function isAboutPartOf({ node, operands }: Assertion, value: string, expected: string): boolean {
  const [subject = '', other] = operands.filter((operand) => !isConstant(operand) && !/^[[{]/.test(operand));
  const name = RegExp.escape(value);
  const path = new RegExp(`^${name}((\\.\\w+|\\[[^\\]]*\\])*?)(\\.(length|size|len\\(\\)))?$`).exec(subject)?.[1];
  const isListed = (field: string) => /^\d+$/.test(field) || new RegExp(`\\b${field}\\b`).test(expected);
  const isSizeOrMember =
    subject === `len(${value})` || (subject.endsWith(value) && node.text().includes(` in ${value}`));
  return !other && (path === undefined ? isSizeOrMember : (path.match(/\w+/g) ?? []).every(isListed));
}

/**
 * A comparison of a whole value, once more for each further assertion on its parts that it replaces. Those must have
 * stood together, since a step between them may have changed the value.
 */
export function findMerged(old: Assertion[], now: Assertion[]): Assertion[] {
  const kept = new Set(now.map(({ operands }) => String(operands)));
  return now.flatMap((whole) => {
    const compared = whole.operands.slice(0, 2);
    const expected = compared.find((operand) => WRITTEN_OUT.test(operand));
    const value = compared.find((operand) => operand !== expected && !isConstant(operand));
    if (whole.strictness !== EXACT || !expected || !value) return [];
    const isReplaced = (part: Assertion) =>
      String(part.operands) === String(whole.operands) ||
      (!kept.has(String(part.operands)) && isAboutPartOf(part, value, expected));
    const steps = old.filter(isReplaced).map(({ node }) => statementOf(node));
    const further = steps.slice(1);
    return further.every((step, index) => stepBefore(step)?.id() === steps[index]?.id())
      ? further.map(() => whole)
      : [];
  });
}
