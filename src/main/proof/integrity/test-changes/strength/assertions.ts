import type { SgNode } from '@ast-grep/napi';
import { isExpectedValue } from '../../../../languages/javascript/chained-expectations.ts';
import { isKind, withoutStrings } from '../../../../languages/syntax.ts';
import { conditionsOf, isOutOfReach, needsAnError } from '../reach.ts';

/** How strict an assertion is: it checks nothing, that there is a value, a part or a range of it, or the whole value. */
const NOTHING = 0;
export const [PRESENCE, PART, EXACT] = [1, 2, 3];

export interface Assertion {
  node: SgNode;
  /** Missing for a helper of the project's own, whose strictness cannot be seen here. */
  strictness?: number;
  /** What it compares, without white space. */
  operands: string[];
  /** Its operands are those of the condition on which it fails. */
  isReport?: boolean;
  /** It compares a length or a count. */
  isOfSize: boolean;
  /** Its matcher is the one of a pair that does not coerce, as `assertSame` and `strictEqual` are. */
  comparesTypes: boolean;
  /** It expects an error: all that it says of it, such as its class and its message. */
  error?: string[];
  /** How far a number may be off. */
  tolerance: number;
}

const words = (list: string) => new RegExp(`\\b(${list})\\b`);
const NEGATED = words('not|no|ne|refute|never');
const ERROR = words('throws?|raises?|rejects|exception|panics');
const ONLY_PRESENT = words('truthy|falsy|falsey|defined|exists?|nothing|anything');
const EMPTY_VALUE = words('null|nil|none|undefined|empty');
const PARTIAL = words(
  'match(es)?(?! (inline |file )?snapshot)|contains?|includes?|close|almost|delta|within|greater|less|above|below|least|most|instance|kind|type|an?|starts?|ends?|in|like|regexp?|partial|property|key|subset|length|len|size|count|positive|int|float|numeric|string|array|bool|object',
);
const WHOLE = words('equals?|eq|eql|same|be|is|snapshot|called|returned|output');
const TAKES_A_CONDITION = words('true|false|ok');
const BARE = /^((\w+ )?(assert|refute|require|check)|test|)$/;

const WILDCARD =
  /\b(expect\.(any|anything|\w+(Containing|Matching)|closeTo)|approx|ANY|typeof|Boolean|instanceof)\b|\b(abs|type|bool|keys|isinstance|set|sorted)\(|\.(abs|or)\b|\bmatches!/;
const HOLDS_STATEMENTS = /function|lambda|block|closure|func_literal/;
const SIZE = /\blen\(|\.(length|size)\b/;
const NO_VALUE = /^(null|nil|None|undefined)$/;
/** Python's, whose further arguments are the code under test and what it is called with. */
const TAKES_A_CALLABLE = /^[\w.]*\bassertRaises(Regexp?)?\(/;
export const ANY_ERROR = /^\\?((Base)?Exception|(Standard)?Error|Throwable)(::class|\.class)?$/;
const REPORTS_FAILURE = /^[\w.$>-]*\b(Fatal\w*|Error\w*|Fail\w*|fail|flunk)\b/;
const CONSTANT = /^[!-]?(["'][^"']*["']|[\d.]+|true|false|null|nil|none|undefined)$/i;

export const isConstant = (operand: string): boolean => CONSTANT.test(operand);

/** The code with what lies deeper than so many brackets left out. */
function outline(code: string, depth: number): string {
  let level = 0;
  return [...code]
    .filter((character) => {
      if (')]}'.includes(character)) level -= 1;
      const isShown = level <= depth;
      if ('([{'.includes(character)) level += 1;
      return isShown;
    })
    .join('');
}

/** The arguments of each call in a chain, or the sides of a comparison. */
export function operandsOf(code: string, inBrackets: boolean): string[] {
  const operands = [''];
  let level = 0;
  for (const [token] of code.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[=!]==?|\S/g)) {
    if (/^[)\]}]$/.test(token)) level -= 1;
    const depth = level - Number(inBrackets);
    if (/^[([{]$/.test(token)) level += 1;
    if (depth < 0 || (depth === 0 && /^(,|[=!]==?)$/.test(token))) operands.push('');
    else operands.push(`${operands.pop()}${token}`);
  }
  return operands.filter(Boolean);
}

function strictnessOfCondition(condition: string, mustHold: boolean): number {
  const [equal, unequal] = [
    /===?|\s=\s|-eq\b|\bis\b(?! not)|\b[eE]quals?\(/,
    /!==?|-ne\b|\bis not\b|![\w.]*(Equal|\.Is)\(/,
  ];
  if ((mustHold ? /\|\||\bor\b|\s-o\s/ : /&&/).test(condition)) return PRESENCE;
  if ((mustHold ? equal : unequal).test(condition.replace(mustHold ? /!==?/g : /(?!)/g, ''))) return EXACT;
  if ((mustHold ? unequal : equal).test(condition))
    return /\b(null|nil|None|undefined)\b/.test(condition) ? PRESENCE : PART;
  return /(?<![=-])[<>]|\bin\b|-[gl][te]\b|=~|\b(includes?|[cC]ontains|(starts|ends)_?[wW]ith|match|test)\b/.test(
    condition,
  )
    ? PART
    : PRESENCE;
}

function strictnessOfMatcher(matcher: string, condition: string, operands: string[]): number | undefined {
  const comparesToBoolean = operands.some((operand) => /^(true|false)$/i.test(operand));
  const ofCondition = strictnessOfCondition(condition, true);
  if (ERROR.test(matcher)) return NEGATED.test(matcher) ? PRESENCE : EXACT;
  if (/called$/.test(matcher)) return NEGATED.test(matcher) ? EXACT : PRESENCE;
  if (/^expect$/.test(matcher) && operands.length === 1) return NOTHING;
  if (/ be$/.test(matcher) && /^[^(]*[<>]/.test(condition.replace(/^\(.*?\)\./, ''))) return PART;
  if (ONLY_PRESENT.test(matcher) || TAKES_A_CONDITION.test(matcher) || BARE.test(matcher)) return ofCondition;
  if (NEGATED.test(matcher) && operands.some((operand) => NO_VALUE.test(operand))) return PRESENCE;
  if (EMPTY_VALUE.test(matcher)) return NEGATED.test(matcher) ? PRESENCE : EXACT;
  if (PARTIAL.test(matcher) || NEGATED.test(matcher)) return PART;
  if (!WHOLE.test(matcher)) return undefined;
  return comparesToBoolean && /[<>]|[=!]=/.test(condition.replace(/=>|->/g, '')) ? ofCondition : EXACT;
}

/** The strictest that an assertion can be where it stands. A bare `fail()` checks something only inside a condition. */
function reachOf(node: SgNode, scope: SgNode, all: SgNode[]): number {
  if (isOutOfReach(node, scope, all) || /\)\s*\.catch\(/.test(outline(node.text(), 0))) return NOTHING;
  const hasCondition = conditionsOf(node, scope).length > Number(REPORTS_FAILURE.test(node.text()));
  return hasCondition || needsAnError(node, scope, all) ? PRESENCE : EXACT;
}

function toleranceOf(code: string, matcher: string, operands: string[]): number {
  const [, , third] = operands;
  if (/close to$/.test(matcher) && code.startsWith('expect')) return 10 ** -Number(third ?? 2) / 2;
  const given = /\b(?:(?:abs|rel|delta|abs_tol|rel_tol)\s*=|be_within\()\s*([\d.e-]+)/.exec(code)?.[1];
  return Number(given ?? (/equals?( with delta)?$|delta$/.test(matcher) ? third : 0)) || 0;
}

/**
 * What an assertion says about the error that it expects, leaving out the code under test and the base class of all
 * errors.
 */
function describeError(text: string, operands: string[], isChain: boolean): string[] {
  const ofMatcher = text.replace(/^.*(throw|raise|rejects)\w*\s*/is, '');
  const [takesCallable, withMessage] = TAKES_A_CALLABLE.exec(text) ?? [];
  const own = takesCallable ? operands.slice(0, withMessage ? 2 : 1) : operands;
  const given = isChain ? operandsOf(ofMatcher, ofMatcher.startsWith('(')) : own;
  return given
    .flatMap((operand) => (/^\{\w+:/.test(operand) ? operandsOf(operand, true) : operand))
    .filter((operand) => !/^(async)?\(|^function/.test(operand) && !ANY_ERROR.test(operand));
}

/** `if got != want { t.Fatal() }`, where the condition does the comparing. */
function readReport(node: SgNode, condition: string | undefined, reach: number): Assertion {
  const plain = { node, isReport: true, operands: [], tolerance: 0, isOfSize: false, comparesTypes: false };
  if (!condition) return plain;
  const code = withoutStrings(condition);
  const strictness = /^\W*false\b/.test(condition) ? NOTHING : strictnessOfCondition(code, false);
  const operands = operandsOf(condition, false);
  return { ...plain, strictness: Math.min(reach, strictness), operands, isOfSize: SIZE.test(code) };
}

/** A call, such as `hasNoBody()`, makes a check that cannot be seen here. */
function readExpectedValue(node: SgNode, reach: number): Assertion {
  const strictness = isKind(node, /call/) ? undefined : Math.min(reach, isKind(node, /regex/) ? PART : EXACT);
  const operands = operandsOf(node.text(), false);
  return { node, strictness, operands, tolerance: 0, isOfSize: false, comparesTypes: false };
}

function readAssertion(node: SgNode, scope: SgNode, all: SgNode[]): Assertion {
  const reach = reachOf(node, scope, all);
  if (isExpectedValue(node)) return readExpectedValue(node, reach);
  const text = node.text().replace(/^await\s+/, '');
  const code = withoutStrings(text);
  if (REPORTS_FAILURE.test(code)) return readReport(node, conditionsOf(node, scope)[0], reach);

  const callee = /^[\w.$:>!?-]*/.exec(code)?.[0] ?? '';
  const inBrackets = /^[([{]/.test(code.slice(callee.length));
  const isChain = /^(expect|assertThat)\b|\.should\b|\.must_/.test(outline(code, 0));
  const matcher = (isChain ? outline(code, 0).replace(/^.*?(?=\.(should|must_))/s, '') : callee)
    .replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, ' ')
    .toLowerCase()
    .trim();
  const operands = operandsOf(text.slice(callee.length), inBrackets);
  const strictness = strictnessOfMatcher(matcher, outline(code.slice(callee.length), Number(inBrackets)), operands);

  const isVacuous =
    !ERROR.test(matcher) &&
    !/output/.test(matcher) &&
    operands.length > 0 &&
    (operands.every(isConstant) || operands[0] === operands[1]);
  const limit = isVacuous ? NOTHING : Math.min(reach, WILDCARD.test(code) ? PART : EXACT);
  return {
    node,
    strictness: limit === NOTHING ? NOTHING : strictness && Math.min(strictness, limit),
    operands,
    tolerance: toleranceOf(code, matcher, operands),
    isOfSize: SIZE.test(code),
    comparesTypes: /\b(assert same|strict)\b/.test(matcher) || /===/.test(code),
    error: ERROR.test(matcher) ? describeError(text, operands, isChain) : undefined,
  };
}

/** `expect.any(Number)`, or the product's own `check(1)`, is a value inside an assertion and not another one. */
function isOperand(node: SgNode, assertionIds: Set<number>): boolean {
  const holder = node.ancestors().find((outer) => assertionIds.has(outer.id()) || isKind(outer, HOLDS_STATEMENTS));
  return holder !== undefined && assertionIds.has(holder.id());
}

/** The assertions of a test or a file, in order. It goes by their words, so it works for every language. */
export function readAssertions(nodes: SgNode[], scope: SgNode): Assertion[] {
  const ids = new Set(nodes.map((node) => node.id()));
  return nodes.filter((node) => !isOperand(node, ids)).map((node) => readAssertion(node, scope, nodes));
}

export const assertsNothing = (assertions: Assertion[]): boolean =>
  assertions.every(({ strictness }) => strictness === NOTHING);
