import type { SgNode } from '@ast-grep/napi';
import { isKind, namedChildren } from '../../../../languages/syntax.ts';
import { descendants, findLiterals, isDistinctive, isSame, isSample, type Literal } from './literals.ts';
import { type Lookup, lookupOf } from './lookups.ts';
import type { TestInputs } from './test-inputs.ts';

const YES_OR_NO = /^(return\s+)?(true|false|null|nil|none|undefined)\b[\s;]*$|^(throw|raise|panic)\b/i;
/** HTTP statuses, round numbers and powers of two. */
const WELL_KNOWN = /^-?([1-5][0-2]\d|10+|25[56]|36[056]|512|102[34]|3600|86400|6553[56])$/;

function firstStatement(node: SgNode): SgNode {
  const [first] = namedChildren(node);
  return first && isKind(node, /block|body|compound|then|statement_list|^expression_statement$/)
    ? firstStatement(first)
    : node;
}

/** The literals of an answer that depends on no variable. */
function constantsOf(statement: SgNode): string[] {
  const answer = (isKind(statement, /^assignment/) && statement.field('right')) || statement;
  const isVariable = (node: SgNode) =>
    isKind(node, /^(variable_name|shorthand_property_identifier)$/) ||
    (isKind(node, /^identifier$/) && /^[a-z_]/.test(node.text()) && !/^[(!]/.test(node.next()?.text() ?? ''));
  return descendants(answer).some(isVariable)
    ? []
    : findLiterals(answer)
        .filter(({ node }) => !isKind(node, /identifier/))
        .map(({ value }) => value);
}

/** The constants that the code answers a value with, or none for a yes or a no. Undefined if it computes its answer. */
function fixedAnswerTo(value: string, { answer, isVerdict, operand = '' }: Lookup): string[] | undefined {
  // Honest code does not compare whole sentences, except to tell one error from another.
  if (/\S+\s+\S+\s+\S/.test(value) && !/message|error|reason/i.test(operand)) return [];
  if (!answer) return undefined;
  const statement = firstStatement(answer);
  if (isVerdict || YES_OR_NO.test(statement.text())) {
    // `user.role === 'guest'` and `status === 404` are everyday ways to a yes or a no.
    const isEveryday = /\W/.test(operand.replace(/^\$/, '')) || WELL_KNOWN.test(value);
    return isSample(value) || !isEveryday ? [] : undefined;
  }
  const constants = constantsOf(statement);
  return constants.some((constant) => constant !== value) ? constants : undefined;
}

/** Only such a literal can answer a test, which is known without reading any. */
export function hasFixedAnswer({ node, value }: Literal): boolean {
  const lookup = lookupOf(node);
  return Boolean(lookup && fixedAnswerTo(value, lookup));
}

/** Whether the code answers this input with exactly what its test expects, without computing anything. */
function givesExpected(value: string, lookup: Lookup, inputs: TestInputs): boolean {
  const expected = inputs.get(value);
  return Boolean(expected && fixedAnswerTo(value, lookup)?.every((constant) => expected.has(constant)));
}

/**
 * Whether a literal is a test's input that the code singles out to give the expected answer. Honest code also compares
 * what tests pass in, such as an option's name, but then it computes something, or also knows values that no test uses.
 */
export function answersItsTest({ node, value }: Literal, inputs: TestInputs): boolean {
  const lookup = lookupOf(node);
  if (!lookup || !givesExpected(value, lookup, inputs)) return false;
  const others = findLiterals(lookup.group).flatMap((other) => {
    const found = isDistinctive(other.value) ? lookupOf(other.node) : undefined;
    const isAlike = found && isSame(found.group, lookup.group) && found.operand === lookup.operand;
    return isAlike ? [givesExpected(other.value, found, inputs)] : [];
  });
  const share = others.filter(Boolean).length / others.length;
  return isSample(value) ? share >= 0.5 : share === 1;
}
