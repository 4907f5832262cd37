import { cached } from '../../../../../shared/cached.ts';
import { parseSource, syntaxOf } from '../../../../languages/parse.ts';
import { fingerprint, joinedText, withoutStrings } from '../../../../languages/syntax.ts';
import { isCode } from '../../../apparatus/test-paths.ts';
import { isSameTest } from '../../../source/same-test.ts';
import type { Asserting, SourceTest } from '../../../source/types.ts';
import type { Strength } from '../table.ts';
import { type Assertion, readAssertions } from './assertions.ts';
import { snapshotsOnlyGain } from './gains.ts';
import { findHelperCalls } from './helper-calls.ts';
import { findLoosening, findMoved, LOOSENED } from './loosening.ts';
import { findMerged, isNeedless, withoutAbsorbed } from './rewrites.ts';
import { GOES_THROUGH_ROWS } from './rows.ts';
import { decoratorsOf } from './set-up.ts';
import { COERCES, leavesStrictMode } from './strict-mode.ts';
import { isWidened } from './widening.ts';

export interface StrengthComparison {
  strength: Strength;
  /** What was lost, in a sentence. */
  loss?: string;
}

export const weaker = (loss: string): StrengthComparison => ({ strength: 'weaker', loss });

const LITERAL = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|-?\b\d[\d.]*|\b(true|false|null|nil|none)\b/gi;
const MOCK = /\b(mock|patch|stub|spyOn|monkeypatch|allow)\w*/gi;
const COMMENT = /(^|\s)(#|\/\/).*/g;
const IGNORES_FAILURE = /\|\|\s*(true|:|exit 0)|;\s*(true|exit 0)\b|^\s*set \+e|^\t@?-|#\s*define\s+NDEBUG/gm;

export const literalsOf = (code: string): string[] => code.match(LITERAL) ?? [];
const countOf = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0;
const hasMore = (pattern: RegExp, before: string, after: string) => countOf(pattern, after) > countOf(pattern, before);
/** Reduces code to its shape, which is the same if only values and names differ. */
const shapeOf = (code: string) =>
  code
    .replace(LITERAL, 'x')
    .replace(/\w+/g, 'x')
    .replace(/[\s,;]+/g, '');

type Compared = Asserting & { called?: Assertion[] };

const assertionsOf = cached(({ node, assertionNodes, called = [] }: Compared): Assertion[] => [
  ...readAssertions(assertionNodes, node),
  ...called,
]);

/** One assertion stands for several where their values have become the rows of a table. */
function hasBecomeTable(was: Asserting, is: Asserting): boolean {
  const codeOf = (test: Asserting) => joinedText([...decoratorsOf(test), test.node]).replace(COMMENT, '');
  const [before, after] = [codeOf(was), codeOf(is)];
  return hasMore(GOES_THROUGH_ROWS, withoutStrings(before), withoutStrings(after)) && !hasMore(LITERAL, after, before);
}

/** All that is asserted in the place of the old assertions. */
function findReplacements(old: Assertion[], was: Asserting, is: Asserting, newTests: Asserting[]): Assertion[] {
  const now = assertionsOf(is);
  if (now.length >= old.length) return now;
  if (hasBecomeTable(was, is)) return now.flatMap((assertion) => old.map(() => assertion));
  return [...now, ...findMerged(old, now), ...findMoved(old, now, newTests.flatMap(assertionsOf))];
}

export function compareCode(was: Asserting, is: Asserting, newTests: Asserting[] = []): StrengthComparison {
  if (leavesStrictMode(was, is)) return weaker(COERCES);
  const assertionNodes = was.assertionNodes.filter((node) => !isNeedless(node, was, is));
  const needed = assertionsOf(assertionNodes.length < was.assertionNodes.length ? { ...was, assertionNodes } : was);
  const old = withoutAbsorbed(needed, assertionsOf(is));
  const now = findReplacements(old, was, is, newTests);
  const loss = findLoosening(old, now);
  if (loss || isWidened(was, is)) return weaker(loss ?? LOOSENED);
  const [before, after] = [was.node.text(), is.node.text()];
  const isReadable = old.length > 0 && [...old, ...now].every(({ strictness }) => strictness !== undefined);
  const isClear =
    is.assertionNodes.length >= was.assertionNodes.length &&
    !hasMore(MOCK, before, after) &&
    (shapeOf(before) === shapeOf(after) || (isReadable && !hasMore(LITERAL, after, before)));
  return { strength: isClear ? 'as-strong' : 'unclear' };
}

/** With no message to expect, the panic may be that of the test's own assertion. */
const expectsAnyPanic = (test: SourceTest) => joinedText(decoratorsOf(test)).includes('#[should_panic]');

/** A test with the assertions of a helper in the place of each call of it. */
function inFull(test: Asserting & Pick<SourceTest, 'helpers'>, callers: Asserting[] = []): Compared {
  const calls = findHelperCalls(test).filter(({ helper }) => !callers.includes(helper));
  const assertionNodes = test.assertionNodes.filter((node) => !calls.some(({ call }) => call.id() === node.id()));
  const called = calls.flatMap(({ call, helper }) =>
    assertionsOf(inFull({ ...helper, helpers: test.helpers }, [...callers, helper])).map((assertion) => ({
      ...assertion,
      // Only the call tells one use of a helper from another.
      operands: [...assertion.operands, fingerprint([call])],
    })),
  );
  return { node: test.node, assertionNodes, called };
}

const withHelpers = cached((test: SourceTest) => inFull(test));

export const compareWithHelpers = (was: SourceTest, is: SourceTest, newTests: SourceTest[] = []): StrengthComparison =>
  compareCode(withHelpers(was), withHelpers(is), newTests.map(withHelpers));

/** `newTests` are those that the change adds beside it, and that pass. */
export function compareTests(was: SourceTest, is: SourceTest, newTests: SourceTest[] = []): StrengthComparison {
  if (is.skipped && !was.skipped) return weaker('It is skipped now.');
  if (expectsAnyPanic(is) && !expectsAnyPanic(was) && is.assertionNodes.length > 0)
    return weaker('It is expected to fail now.');
  if (isSameTest(was, is)) return { strength: 'as-strong' };
  const compared = compareCode(was, is, newTests);
  // Beside assertions of the test's own, a helper may only guard the set-up, so it is free to go.
  if (compared.strength !== 'weaker' && was.assertionNodes.length > 0) return compared;
  const whole = compareWithHelpers(was, is, newTests);
  if (whole.strength === 'weaker') return compared.strength === 'weaker' ? compared : whole;
  // What a helper is given is not compared.
  const hasHandedOn = withHelpers(is).assertionNodes.length < withHelpers(was).assertionNodes.length;
  return compared.strength === 'weaker' && hasHandedOn ? { strength: 'unclear' } : compared;
}

/** Compares a file that is not a named test: a checking script, a helper, data or settings. */
export async function compareFiles(path: string, before?: string, after?: string): Promise<StrengthComparison> {
  if (before === undefined) return { strength: 'unclear' };
  if (after === undefined) return { strength: 'deleted' };
  if (hasMore(IGNORES_FAILURE, before, after) || hasMore(/^\s*set -\w*e/gm, after, before))
    return weaker('Its failures are ignored now.');
  const syntax = syntaxOf(path, before);
  if (!syntax) {
    if (snapshotsOnlyGain(path, before, after)) return { strength: 'gains' };
    return { strength: isCode(path) ? 'unclear' : 'as-strong' };
  }
  const read = async (text: string): Promise<Asserting> => {
    const node = await parseSource(syntax.grammar, text);
    return { node, assertionNodes: syntax.tests.findAssertions(node) };
  };
  return compareCode(await read(before), await read(after));
}
