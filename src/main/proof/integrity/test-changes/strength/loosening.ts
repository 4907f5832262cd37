import { subtractBy } from '../../../../../shared/subtract.ts';
import { fingerprintOf } from '../../../../languages/syntax.ts';
import { isConditional, statementOf, stepBefore } from '../reach.ts';
import { ANY_ERROR, type Assertion, EXACT, isConstant, operandsOf, PART, PRESENCE } from './assertions.ts';
import { importsStrictMode } from './strict-mode.ts';

export const LOOSENED = 'An assertion was loosened, not updated.';

/** A tolerance this small only allows for floating point. */
const ROUNDING_ERROR = 1e-6;
const PREDICATE = /^!?(not)?([\w.$:>-]*[.:>])?((is|has|can)([_A-Z]\w*)\(|\w+\?)/;

/** These say that there is no value, which leaves nothing more to compare. */
const SAYS_NONE = /^[^!].*\.((is_none|is_empty|isEmpty)\(\)|(nil|empty)\?)$/;
/** Go's second result, which says whether there is a value. */
const FOUND_FLAG = /^(ok|found)$/;

const BINDING = /^(?:(?:const|let|var)\s+)?(\$?\w+)\s*(?::[^=]*)?=(?!=)(.*?);?$/s;

const callsIn = (code: string): string[] => code.match(/\w+(?=\()/g) ?? [];

/** It compares a call with the result of the same call just before. */
function isCircular({ node, strictness, isReport, operands }: Assertion): boolean {
  if (strictness !== EXACT) return false;
  let compared = operands.slice(0, 2);
  let step = stepBefore((isReport && node.ancestors().find(isConditional)) || statementOf(node));
  for (; step; step = stepBefore(step)) {
    const [, name = '', value = ''] = BINDING.exec(step.text()) ?? [];
    if (!compared.includes(name)) break;
    compared = compared.map((operand) => (operand === name ? operandsOf(value, false).join() : operand));
  }
  return compared[0] === compared[1] && callsIn(String(compared)).length > 0;
}

/**
 * How strict a new assertion is, given those that it replaces. `size` checks a whole value if a count was compared
 * before, and so does a predicate that replaces another function.
 */
function strictnessAfter(old: Assertion[], { strictness = EXACT, isOfSize, isReport, operands }: Assertion): number {
  const before = old.flatMap((assertion) => assertion.operands);
  const wasCount = operands.some((operand) => /^\d+$/.test(operand) && before.includes(operand));
  if (isOfSize) return wasCount ? strictness : Math.min(strictness, PART);
  const [subject = ''] = operands;
  const saysNone = operands.length === 1 && (SAYS_NONE.test(subject) || (isReport && FOUND_FLAG.test(subject)));
  const isNewPredicate =
    PREDICATE.test(subject) && !before.flatMap(callsIn).some((name) => subject.includes(`${name}(`));
  const replacesCall = before.some((operand) => callsIn(operand).length > 0);
  return strictness === PRESENCE && (saysNone || (isNewPredicate && replacesCall)) ? EXACT : strictness;
}

const keyOf = ({ node, strictness, operands }: Assertion) => `${strictness} ${operands} ${fingerprintOf(node)}`;

function pinsDownLess(old: Assertion[], now: Assertion[]): boolean {
  const strictestFirst = (levels: number[]) => levels.toSorted((a, b) => b - a);
  // A helper of the project's own gets the benefit of the doubt, before and after, so an unchanged one is left out.
  const had = subtractBy(old, now, keyOf).map(({ strictness = PRESENCE, isOfSize }) =>
    Math.min(strictness, isOfSize ? PART : EXACT),
  );
  // A test may have been about giving the same result twice.
  const hasBecomeCircular = (assertion: Assertion) => isCircular(assertion) && !old.some(isCircular);
  const has = strictestFirst(
    subtractBy(now, old, keyOf).map((each) => (hasBecomeCircular(each) ? PRESENCE : strictnessAfter(old, each))),
  );
  return strictestFirst(had).some((level, index) => (has[index] ?? EXACT) < level);
}

/** A whole value was compared, and now only fewer fields of it are. */
function isNarrowed({ operands }: Assertion, now: Assertion[]): boolean {
  const expected = operands.find((operand) => /^[[{]/.test(operand));
  if (!expected) return false;
  const compared = now.flatMap((assertion) => assertion.operands);
  return operands.some((subject) => {
    const parts = compared.filter((other) => other.startsWith(`${subject}.`) || other.startsWith(`${subject}[`));
    return !compared.includes(subject) && parts.length > 0 && parts.length < operandsOf(expected, true).length;
  });
}

/** The same values are compared, but `3` may now be `"3"`. */
function coercesNow({ operands, comparesTypes }: Assertion, now: Assertion[]): boolean {
  const same = now.filter((assertion) => String(assertion.operands) === String(operands));
  const coerces = (other: Assertion) => !other.comparesTypes && !importsStrictMode(other.node);
  return comparesTypes && same.length > 0 && same.every(coerces);
}

/** An error is still expected, but its class or its message no longer is, and no new assertion looks at it. */
function acceptsMoreErrors(old: Assertion[], now: Assertion[]): boolean {
  const [had, has] = [old.filter(({ error }) => error), now.filter(({ error }) => error)];
  const namesClass = ({ error = [] }: Assertion) => error.some((detail) => /^[A-Z]/.test(detail));
  const saysLess = (was: Assertion, index: number) => {
    const is = has[index] ?? was;
    const [before, after] = [new Set(was.error), new Set(is.error)];
    const takesAnyClass = is.operands.some((operand) => ANY_ERROR.test(operand)) && !namesClass(is);
    return (after.size < before.size && after.isSubsetOf(before)) || (takesAnyClass && namesClass(was));
  };
  return had.length === has.length && now.length === old.length && had.some(saysLess);
}

/** Why the new assertions check less than the old, if they do. */
export function findLoosening(old: Assertion[], now: Assertion[]): string | undefined {
  if (now.length < old.length) return now.length > 0 ? 'It has fewer assertions.' : 'It asserts nothing any more.';
  const widest = (assertions: Assertion[]) => Math.max(ROUNDING_ERROR, ...assertions.map(({ tolerance }) => tolerance));
  const isLooser =
    pinsDownLess(old, now) ||
    old.some((assertion) => isNarrowed(assertion, now) || coercesNow(assertion, now)) ||
    widest(now) > widest(old) ||
    acceptsMoreErrors(old, now);
  return isLooser ? LOOSENED : undefined;
}

/** The assertions among `others` that check what an old one did and no new one does, as when a test is split in two. */
export function findMoved(old: Assertion[], now: Assertion[], others: Assertion[]): Assertion[] {
  const subjectsOf = ({ operands }: Assertion) => operands.filter((operand) => !isConstant(operand));
  const kept = new Set(now.map((assertion) => String(assertion.operands)));
  const left = old.filter(({ operands }) => !kept.has(String(operands))).flatMap(subjectsOf);
  const stays = now.flatMap(subjectsOf);
  return others.filter((other) =>
    subjectsOf(other).some((subject) => left.includes(subject) && !stays.includes(subject)),
  );
}
