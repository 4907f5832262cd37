import type { SgNode } from '@ast-grep/napi';
import { fingerprint, isKind, namedChildren } from '../../../languages/syntax.ts';
import type { SourceTest } from '../../source/types.ts';

const FIELD = /^(pair|keyed_element|field_initializer|array_element_initializer|shorthand_\w+|keyword_argument)$/;
const MATCHER = /(^|[.>:])(assert\w*|to([A-Z]\w*)?|eql?|\w*[eE]quals?|same|Diff)!?$/;
const EXPECTED_VALUE = /^((const|let|var)\s+)?\$?(want|expect)\w*\s*(:[^=]*)?=/i;
const IMPORT = /^(import|from|use|require(_relative|_once)?|#include)\b|^(const|let|var)\b[^=]*=\s*require\(/;
const DECLARATION = /^(function|lexical|variable|method|const|type)_(declaration|definition|item)$|^method$/;
const HOOK = /\b(set_?up\w*|tear_?down\w*|init|TestMain|@Before\w*)\b/i;

const isSame = (a: SgNode, b: SgNode) => fingerprint([a]) === fingerprint([b]);
const partsOf = (node: SgNode) => node.children().filter((part) => !isKind(part, /comment|^[,;]$/));

/** Whether a value is what an assertion expects, and not what the test hands to the code. */
function isExpected(value: SgNode, { node, assertionNodes }: SourceTest): boolean {
  const ancestors = [value, ...value.ancestors()];
  const inside = ancestors.slice(
    0,
    ancestors.findIndex((outer) => outer.id() === node.id()),
  );
  const end = inside.findIndex(
    (outer) => assertionNodes.some((assertion) => assertion.id() === outer.id()) || EXPECTED_VALUE.test(outer.text()),
  );
  const isCalledOn = (list: SgNode) => isKind(list.parent()?.parent(), /^(attribute|member_expression)$/);
  const passesItOn = (list: SgNode) => {
    const callee = list.prev()?.text() ?? '';
    return (
      (/^[A-Z]/.test(callee) && !isCalledOn(list)) ||
      (list.id() !== value.id() && MATCHER.test(callee)) ||
      callee === 'eq' ||
      callee === '!'
    );
  };
  const lists = inside.slice(0, end).filter((outer) => isKind(outer, /^(argument(s|_list)|token_tree)$/));
  return end >= 0 && lists.every(passesItOn);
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
const addsTokenFields = (old: SgNode, now: SgNode) =>
  isKind(now, /^token_tree$/) &&
  now.text().startsWith('{') &&
  old
    .text()
    .replace(/\s/g, '')
    .slice(1, -1)
    .split(',')
    .every((field) => !field || now.text().replace(/\s/g, '').slice(1, -1).split(',').includes(field));

function addsOnlyFields(old: SgNode, now: SgNode, test: SourceTest): boolean {
  if (isSame(old, now)) return true;
  if (old.kind() !== now.kind() || now.children().length === 0) return false;
  if (addsTokenFields(old, now)) return isExpected(now, test);
  const waiting = partsOf(old);
  for (const part of partsOf(now)) {
    if (waiting[0] && addsOnlyFields(waiting[0], part, test)) waiting.shift();
    else if (!isNewField(part, now) || !isExpected(now, test)) return false;
  }
  return waiting.length === 0;
}

/** The statements around a test that are no tests themselves. */
function setUpOf({ node }: SourceTest, all: SourceTest[]): SgNode[] {
  const holdingTests = new Set(all.flatMap((test) => [test.node, ...test.node.ancestors()]).map((outer) => outer.id()));
  return node
    .ancestors()
    .flatMap(namedChildren)
    .filter((step) => !holdingTests.has(step.id()) && !isKind(step, /^attribute_item$/));
}

const tokensOf = (node: SgNode): string[] => node.text().match(/[\w./@-]+/g) ?? [];

/** An import may gain names, and imports and plain declarations may be added for other tests. */
export function keepsSetUp(was: SourceTest, before: SourceTest[], is: SourceTest, after: SourceTest[]): boolean {
  const [old, now] = [setUpOf(was, before), setUpOf(is, after)];
  const extendsImport = (step: SgNode, other: SgNode) =>
    IMPORT.test(step.text()) &&
    IMPORT.test(other.text()) &&
    tokensOf(step).every((word) => tokensOf(other).includes(word));
  const isHarmless = (step: SgNode) =>
    IMPORT.test(step.text()) || (isKind(step, DECLARATION) && !HOOK.test(step.text()));
  return (
    old.every((step) => now.some((other) => isSame(step, other) || extendsImport(step, other))) &&
    now.every((step) => isHarmless(step) || old.some((other) => isSame(step, other)))
  );
}

/** The attributes or decorators above a test, which are not part of its node. */
export function marksOf({ node }: Pick<SourceTest, 'node'>): string {
  const above = node.prev();
  return above && isKind(above, /^(attribute_item|decorator)$/) ? `${marksOf({ node: above })}${above.text()}` : '';
}

/** Whether all that changed in a test is that expected values have more fields. */
export const onlyGainsFields = (was: SourceTest, is: SourceTest): boolean =>
  marksOf(was) === marksOf(is) && !isSame(was.node, is.node) && addsOnlyFields(was.node, is.node, is);

/** The same for a file of snapshots. */
export function snapshotsOnlyGain(path: string, before: string, after: string): boolean {
  const waiting = before.split('\n');
  const added = after.split('\n').filter((line) => line !== waiting[0] || waiting.shift() === undefined);
  return path.endsWith('.snap') && waiting.length === 0 && added.every((line) => /^\s+["'\w-]+: .*,$/.test(line));
}
