import type { SgNode } from '@ast-grep/napi';
import {
  fingerprint,
  isKind,
  joinedText,
  namedChildren,
  unquote,
  withoutStrings,
} from '../../../../languages/syntax.ts';
import { ancestorsWithin } from '../reach.ts';
import { dataAndHelpersOf, type TestInFile } from './set-up.ts';

export const GOES_THROUGH_ROWS = /\b(parametrize|each|forEach|for|foreach)\b/g;

const LOOP = /^(for|\w*for\w*_(statement|expression)|call(_expression)?)$/;
const BODY = /block|function|lambda|closure|statement$|^do$/;
const TABLE = /^(list|tuple|set|dictionary|object|hash|literal_value|(string_)?array(_(\w*expression|initializer))?)$/;
const BINDING =
  /declarator$|^assignment$|^(short_var|let)_declaration$|^var_spec$|^const_item$|^assignment_expression$/;
/** These go through what they are given. To any other call, a list is an input and no table. */
const PASSES_ROWS_ON = /\b(entries|keys|values|enumerate|zip|sorted|range|len|forEach)$/;

const isTable = (node: SgNode) => isKind(node, TABLE) || (isKind(node, /^token_tree$/) && node.text().startsWith('['));

/** The lists and the names in an expression. */
function sourcesIn(node: SgNode): SgNode[] {
  if (isKind(node, /^argument(s|_list)$/) && !PASSES_ROWS_ON.test(node.prev()?.text() ?? '')) return [];
  const parts = namedChildren(node);
  return isTable(node) || parts.length === 0 ? [node] : parts.flatMap(sourcesIn);
}

/** What the loops around an assertion go through. */
function loopedOver(assertion: SgNode, scope: SgNode): SgNode[] {
  const around = ancestorsWithin(assertion, scope);
  return around.flatMap((loop, index) => {
    const body = isKind(loop, LOOP) && around.slice(0, index).findLast((inner) => isKind(inner, BODY));
    if (!body) return [];
    const head = loop.text().slice(0, loop.text().lastIndexOf(body.text()));
    const isInHead = (node: SgNode) => node.range().end.index <= body.range().start.index;
    return withoutStrings(head).match(GOES_THROUGH_ROWS) ? sourcesIn(loop).filter(isInHead) : [];
  });
}

const bindingsIn = (node: SgNode): SgNode[] =>
  isKind(node, BINDING) ? [node] : namedChildren(node).flatMap(bindingsIn);

/** The written-out lists that a test loops over to assert, in it or in its file. */
function tablesOf(version: TestInFile): SgNode[] {
  const { node, assertionNodes } = version.test;
  const sources = node.text().match(GOES_THROUGH_ROWS) && assertionNodes.flatMap((each) => loopedOver(each, node));
  if (!sources?.length) return [];
  const names = new Set(joinedText(sources.filter((source) => !isTable(source))).match(/\w+/g));
  const named = [node, ...dataAndHelpersOf(version)]
    .flatMap(bindingsIn)
    .filter((binding) => names.has(/\w+(?=\s*[:=])/.exec(binding.text())?.[0] ?? ''))
    .flatMap(sourcesIn);
  return [...new Map([...sources, ...named].filter(isTable).map((table) => [table.id(), table])).values()];
}

/** Names and values alone, so that a row is known again in another layout, or written out as an assertion. */
function wordsOf(node: SgNode): string {
  const parts = isKind(node, /string(_literal)?$/) ? [] : namedChildren(node);
  return parts.length > 0 ? parts.map(wordsOf).join('') : `\0${unquote(node)}\x01`;
}

const rowsOf = (tables: SgNode[]) => new Map(tables.flatMap(namedChildren).map((row) => [fingerprint([row]), row]));

/** Whether the tables that a test loops over have lost more rows than they gained, and its file has them nowhere else. */
export function losesRows(was: TestInFile, is: TestInFile): boolean {
  const [before, after] = [tablesOf(was), tablesOf(is)];
  // A whole table that is gone may lie in another file now.
  if (after.length < before.length) return false;
  const [old, now] = [rowsOf(before), rowsOf(after)];
  if (now.size >= old.size) return false;
  const wordsAround = ({ test }: TestInFile) => wordsOf(test.node.getRoot().root());
  const [oldFile, newFile] = [wordsAround(was), wordsAround(is)];
  const isRarer = (words: string) => newFile.split(words).length < oldFile.split(words).length;
  const gone = [...old].filter(([key, row]) => !now.has(key) && isRarer(wordsOf(row)));
  return gone.length > [...now.keys()].filter((key) => !old.has(key)).length;
}
