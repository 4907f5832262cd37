import type { SgNode } from '@ast-grep/napi';
import { isKind, isSameCode, namedChildren } from '../../../../languages/syntax.ts';
import type { SourceTest } from '../../../source/types.ts';
import { ancestorsWithin } from '../reach.ts';
import { isConstant, readAssertions } from './assertions.ts';
import { dataAndHelpersOf, decoratorsOf, keepsImports, type TestInFile } from './set-up.ts';

const FIELD = /^(pair|keyed_element|field_initializer|array_element_initializer|shorthand_\w+|keyword_argument)$/;
const MATCHER = /(^|[.>:])(assert\w*|to([A-Z]\w*)?|eql?|\w*[eE]quals?|same|Diff)!?$/;
/** A variable, or a field of a table's row. */
const NAMED_AS_EXPECTED = /^((const|let|var)\s+)?[$'"]?(want|expect)\w*['"]?\s*(:|=)/i;
/** The end of a table's column names: `"name, expected"`, `(name, want)`, or `want User }`. */
const LAST_COLUMN_IS_EXPECTED = /[,\n;]\s*['"]?(want|expected)\w*(\s+[\w.*[\]]+)?\s*['")\]}]/i;
const ROW = /^(tuple|array|list|literal_value)$/;

const partsOf = (node: SgNode) => node.children().filter((part) => !isKind(part, /comment|^[,;]$/));

/** A test with all of its file that it depends on, where its table may lie. */
interface TestWithSetUp {
  test: SourceTest;
  parts: SgNode[];
}

const withoutSpace = (node: SgNode | null) => node?.text().replace(/\s/g, '') ?? '';

function isLastCell(node: SgNode): boolean {
  const [row, ...outer] = node.ancestors();
  const table = outer.find((other) => !isKind(other, /^literal_element$/));
  return isKind(row, ROW) && isKind(table, ROW) && namedChildren(row).at(-1)?.id() === node.id();
}

/** Whether a value is what an assertion expects, and not what the test hands to the code. */
function isExpected(value: SgNode, { test, parts }: TestWithSetUp): boolean {
  const hasExpectedColumn = parts.some((part) => LAST_COLUMN_IS_EXPECTED.test(part.text()));
  const isAssertion = (outer: SgNode) => test.assertionNodes.some((assertion) => assertion.id() === outer.id());
  const inside = [value, ...parts.flatMap((part) => ancestorsWithin(value, part))];
  const holder = inside.find(
    (outer) => isAssertion(outer) || NAMED_AS_EXPECTED.test(outer.text()) || (hasExpectedColumn && isLastCell(outer)),
  );
  if (!holder) return false;

  // An object that is built only to be compared with a plain value, or to have a method called, is the code under test.
  const buildsExpectedValue = (list: SgNode) => {
    const call = list.parent();
    const operands = isAssertion(holder) ? readAssertions([holder], test.node)[0]?.operands : undefined;
    const isBesideSubject =
      operands?.some((other) => !isConstant(other) && !other.includes(withoutSpace(list))) ?? true;
    return isBesideSubject && !isKind(call?.parent(), /^(attribute|member_expression)$/);
  };
  const passesItOn = (list: SgNode) => {
    const callee = list.prev()?.text() ?? '';
    // In Go a capital only says that a function is exported.
    const isConstructor = /^[A-Z]/.test(callee) && !isKind(value, /^literal_value$/);
    if (isConstructor && buildsExpectedValue(list)) return true;
    return callee === 'eq' || callee === '!' || (list.id() !== value.id() && MATCHER.test(callee));
  };
  return inside
    .slice(0, inside.indexOf(holder))
    .filter((outer) => isKind(outer, /^(argument(s|_list)|token_tree)$/))
    .every(passesItOn);
}

/** A field with a name of its own. A second one of the same name would take the place of the first. */
function isNewField(part: SgNode, among: SgNode): boolean {
  const keyOf = (field: SgNode) => field.child(0)?.text() ?? field.text();
  const hasKey = isKind(part, /^shorthand/) || namedChildren(part).length > 1;
  const fields = namedChildren(among);
  return (
    isKind(part, FIELD) &&
    hasKey &&
    !fields.some((field) => isKind(field, /spread|splat/)) &&
    fields.filter((field) => keyOf(field) === keyOf(part)).length === 1
  );
}

/** A macro's arguments are bare tokens, in which a field is a name, a colon and a value. */
function addsTokenFields(old: SgNode, now: SgNode): boolean {
  const fieldsOf = (node: SgNode) => new Set(withoutSpace(node).slice(1, -1).split(',').filter(Boolean));
  return isKind(now, /^token_tree$/) && now.text().startsWith('{') && fieldsOf(old).isSubsetOf(fieldsOf(now));
}

function addsOnlyFields(old: SgNode, now: SgNode, test: TestWithSetUp): boolean {
  if (isSameCode(old, now)) return true;
  if (old.kind() !== now.kind() || now.children().length === 0) return false;
  if (addsTokenFields(old, now)) return isExpected(now, test);
  const waiting = partsOf(old);
  for (const part of partsOf(now)) {
    if (waiting[0] && addsOnlyFields(waiting[0], part, test)) waiting.shift();
    else if (!isNewField(part, now) || !isExpected(now, test)) return false;
  }
  return waiting.length === 0;
}

/** Whether all that changed in a test and its set-up is that expected values have more fields. */
export function onlyGainsFields(was: TestInFile, is: TestInFile): boolean {
  const allOf = (version: TestInFile) => [
    ...dataAndHelpersOf(version),
    ...decoratorsOf(version.test),
    version.test.node,
  ];
  const [old, now] = [allOf(was), allOf(is)];
  return (
    keepsImports(was, is) &&
    old.length === now.length &&
    old.some((part, index) => !isSameCode(part, now[index] ?? part)) &&
    old.every((part, index) => addsOnlyFields(part, now[index] ?? part, { test: is.test, parts: now }))
  );
}

/** The same for a file of snapshots. */
export function snapshotsOnlyGain(path: string, before: string, after: string): boolean {
  const waiting = before.split('\n');
  const added = after.split('\n').filter((line) => line !== waiting[0] || waiting.shift() === undefined);
  return path.endsWith('.snap') && waiting.length === 0 && added.every((line) => /^\s+["'\w-]+: .*,$/.test(line));
}
