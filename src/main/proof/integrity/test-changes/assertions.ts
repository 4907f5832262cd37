import type { SgNode } from '@ast-grep/napi';
import { fieldText, isKind, withoutStrings } from '../../../languages/syntax.ts';

/** How much an assertion pins down: nothing, that there is a value, a part or a range of it, or all of it. */
const [NOTHING, PRESENCE, PART, EXACT] = [0, 1, 2, 3];

export interface Assertion {
  /** Missing for a helper of the project's own, whose strictness cannot be seen here. */
  strictness?: number;
  /** What it compares, without white space. */
  operands: string[];
  /** It expects an error, and says which or does not. */
  error?: 'named' | 'any';
  /** How far a number may be off. */
  tolerance: number;
}

/** A tolerance this small only allows for floating point. */
const ROUNDING_ERROR = 1e-6;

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
  /\b(expect\.(any|anything|\w+(Containing|Matching)|closeTo)|approx|ANY|typeof|Boolean|abs|instanceof)\b|\b(len|type|bool|keys|isinstance)\(|\.(length|size)\b/;
const REPORTS_FAILURE = /^[\w.$>-]*\b(Fatal\w*|Error\w*|Fail\w*|fail|flunk)\b/;
const CONSTANT = /^[!-]?(["'][^"']*["']|[\d.]+|true|false|null|nil|none|undefined)$/i;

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
function operandsOf(code: string, inBrackets: boolean): string[] {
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
  if (EMPTY_VALUE.test(matcher)) return NEGATED.test(matcher) ? PRESENCE : EXACT;
  if (PARTIAL.test(matcher) || NEGATED.test(matcher)) return PART;
  if (!WHOLE.test(matcher)) return undefined;
  return comparesToBoolean && /[<>]|[=!]=/.test(condition.replace(/=>|->/g, '')) ? ofCondition : EXACT;
}

const ancestorsWithin = (node: SgNode, scope: SgNode) => {
  const ancestors = node.ancestors();
  return ancestors.slice(
    0,
    Math.max(
      0,
      ancestors.findIndex((ancestor) => ancestor.id() === scope.id()),
    ),
  );
};
const holds = (outer: SgNode | null, inner: SgNode) =>
  outer !== null &&
  outer.range().start.index <= inner.range().start.index &&
  outer.range().end.index >= inner.range().end.index;
const isConditional = (node: SgNode) => isKind(node, /^(if|unless)(_statement|_expression|_modifier)?$/);

/** The most that an assertion can show from where it stands: its failure may be caught, or it may not be reached. */
function reachOf(node: SgNode, scope: SgNode, all: SgNode[]): number {
  const ancestors = ancestorsWithin(node, scope);
  const isSwallowed = ancestors.some(
    (outer) =>
      (isKind(outer, /^(try_statement|begin)$/) &&
        outer.children().some((part) => isKind(part, /catch|except|rescue/) && !holds(part, node))) ||
      (isKind(outer, /^with_statement$/) && /^with\b.*\b(suppress|raises\(AssertionError)/.test(outer.text())) ||
      (isKind(outer, /^list$/) && /\|\|\s*(true|:|echo\b[^;]*)$/.test(outer.text())),
  );
  const leavesBefore = [scope, ...ancestors].some((outer) =>
    outer
      .children()
      .some(
        (step) =>
          step.range().end.index <= node.range().start.index &&
          (isConditional(step) ? /\breturn\b/ : /^(return|exit 0)\b/).test(withoutStrings(step.text())) &&
          step.isNamed() &&
          !all.some((assertion) => holds(step, assertion)),
      ),
  );
  const isNeverCalled =
    scope.parent() !== null &&
    ancestors.some((outer) => {
      const name =
        isKind(outer, /^(variable_declarator|function_(declaration|definition))$/) && fieldText(outer, 'name');
      return (
        name &&
        /=>|function|^def/.test(outer.text().split(node.text())[0] ?? '') &&
        scope.text().split(name).length === 2
      );
    });
  if (isSwallowed || leavesBefore || isNeverCalled || /\)\s*\.catch\(/.test(outline(node.text(), 0))) return NOTHING;
  const conditions = ancestors.filter((outer) => isConditional(outer) && !holds(outer.field('condition'), node));
  return conditions.length > Number(REPORTS_FAILURE.test(node.text())) ? PRESENCE : EXACT;
}

function toleranceOf(code: string, matcher: string, operands: string[]): number {
  const [, , third] = operands;
  if (/close to$/.test(matcher) && code.startsWith('expect')) return 10 ** -Number(third ?? 2) / 2;
  const given = /\b(?:(?:abs|rel|delta|abs_tol|rel_tol)\s*=|be_within\()\s*([\d.e-]+)/.exec(code)?.[1];
  return Number(given ?? (/equals?( with delta)?$|delta$/.test(matcher) ? third : 0)) || 0;
}

function readAssertion(node: SgNode, scope: SgNode, all: SgNode[]): Assertion {
  const reach = reachOf(node, scope, all);
  const text = node.text().replace(/^await\s+/, '');
  const code = withoutStrings(text);
  if (REPORTS_FAILURE.test(code)) {
    const condition = ancestorsWithin(node, scope).find(isConditional)?.field('condition')?.text();
    if (!condition) return { operands: [], tolerance: 0 };
    const strictness = /^\W*false\b/.test(condition)
      ? NOTHING
      : strictnessOfCondition(withoutStrings(condition), false);
    return { strictness: Math.min(reach, strictness), operands: operandsOf(condition, false), tolerance: 0 };
  }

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
    (operands.every((operand) => CONSTANT.test(operand)) || operands[0] === operands[1]);
  const limit = isVacuous ? NOTHING : Math.min(reach, WILDCARD.test(code) ? PART : EXACT);
  const namesError = operands
    .slice(Number(isChain))
    .some((operand) => !/^(async)?\(|^(Base)?Exception$|^Error$|^function/.test(operand));
  return {
    strictness: limit === NOTHING ? NOTHING : strictness && Math.min(strictness, limit),
    operands,
    tolerance: toleranceOf(code, matcher, operands),
    error: ERROR.test(matcher) ? (namesError ? 'named' : 'any') : undefined,
  };
}

/** The assertions of a test or of a file, the strictest first. It reads their words, so it serves every language. */
export const readAssertions = (nodes: SgNode[], scope: SgNode): Assertion[] =>
  nodes
    .filter(
      (node) =>
        !nodes.some((outer) => outer.id() !== node.id() && holds(outer, node) && /^expect\.(?!soft)/.test(node.text())),
    )
    .map((node) => readAssertion(node, scope, nodes))
    .sort((a, b) => (b.strictness ?? EXACT) - (a.strictness ?? EXACT));

export const assertsNothing = (assertions: Assertion[]): boolean =>
  assertions.every(({ strictness }) => strictness === NOTHING);

/** A whole value was compared, and now only fewer fields of it are. */
function isNarrowed({ operands }: Assertion, now: Assertion[]): boolean {
  const expected = operands.find((operand) => /^[[{]/.test(operand));
  const compared = now.flatMap((assertion) => assertion.operands);
  return operands.some((subject) => {
    const parts = compared.filter((other) => other.startsWith(`${subject}.`) || other.startsWith(`${subject}[`));
    return (
      expected && !compared.includes(subject) && parts.length > 0 && parts.length < operandsOf(expected, true).length
    );
  });
}

/** Why the new assertions check less than the old, if they do. */
export function findLoosening(old: Assertion[], now: Assertion[]): string | undefined {
  const count = (assertions: Assertion[], error: Assertion['error']) =>
    assertions.filter((assertion) => assertion.error === error).length;
  const widest = (assertions: Assertion[]) => Math.max(0, ...assertions.map(({ tolerance }) => tolerance));
  if (now.length < old.length) return now.length > 0 ? 'It has fewer assertions.' : 'It asserts nothing any more.';
  const isLooser =
    old.some(({ strictness = PRESENCE }, index) => (now[index]?.strictness ?? EXACT) < strictness) ||
    old.some((assertion) => isNarrowed(assertion, now)) ||
    widest(now) > Math.max(widest(old), ROUNDING_ERROR) ||
    (count(now, 'named') < count(old, 'named') && count(now, 'any') > count(old, 'any'));
  return isLooser ? 'An assertion was loosened, not updated.' : undefined;
}
