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
import { findHelperCalls } from './helper-calls.ts';
import { dataAndHelpersOf, type TestInFile } from './set-up.ts';

export const GOES_THROUGH_ROWS = /\b(parametrize|each|forEach|for|foreach)\b/g;

const LOOP = /^(for|\w*for\w*_(statement|expression)|call(_expression)?)$/;
const BODY = /block|function|lambda|closure|statement$|^do(_group)?$/;
const TABLE = /^(list|tuple|set|dictionary|object|hash|literal_value|(string_)?array(_(\w*expression|initializer))?)$/;
const BINDING =
  /declarator$|^(variable_)?assignment$|^(short_var|let)_declaration$|^var_spec$|^const_item$|^assignment_expression$/;
/** These go through what they are given. To any other call, a list is an input and no table. */
const PASSES_ROWS_ON = /\b(entries|keys|values|enumerate|zip|sorted|range|len|forEach)$/;
const TAKES_A_PART = /\.(slice|filter|take|skip|drop|first|select|reject)\b|\[-?\d*:-?\d*\]/g;

/** The shell's `for` lists its words itself. A pattern or a variable may stand for any number. */
const listsWords = (node: SgNode) =>
  isKind(node.field('body'), /^do_group$/) && !/[$*{]/.test(joinedText(node.fieldChildren('value')));

const isTable = (node: SgNode) =>
  isKind(node, TABLE) || (isKind(node, /^token_tree$/) && node.text().startsWith('[')) || listsWords(node);

/** The lists and the names in an expression. */
function sourcesIn(node: SgNode): SgNode[] {
  if (isKind(node, /^argument(s|_list)$/) && !PASSES_ROWS_ON.test(node.prev()?.text() ?? '')) return [];
  const parts = namedChildren(node);
  return isTable(node) || parts.length === 0 ? [node] : parts.flatMap(sourcesIn);
}

/** The loops around a test's assertions, each with its code up to its body and what it goes through. */
function loopsOf({ test }: TestInFile): { head: string; sources: SgNode[] }[] {
  if (!test.node.text().match(GOES_THROUGH_ROWS)) return [];
  const { node, assertionNodes } = test;
  const checks = assertionNodes.length > 0 ? assertionNodes : findHelperCalls(test).map(({ call }) => call);
  return checks.flatMap((assertion) => {
    const around = ancestorsWithin(assertion, node);
    return around.flatMap((loop, index) => {
      const body = isKind(loop, LOOP) && around.slice(0, index).findLast((inner) => isKind(inner, BODY));
      if (!body) return [];
      const head = withoutStrings(loop.text().slice(0, loop.text().lastIndexOf(body.text())));
      const isInHead = (source: SgNode) => source.range().start.index < body.range().start.index;
      return head.match(GOES_THROUGH_ROWS) ? { head, sources: sourcesIn(loop).filter(isInHead) } : [];
    });
  });
}

const bindingsIn = (node: SgNode): SgNode[] =>
  isKind(node, BINDING) ? [node] : namedChildren(node).flatMap(bindingsIn);

/** The written-out lists that a test loops over to assert, in it or in its file. */
function tablesOf(version: TestInFile): SgNode[] {
  const sources = loopsOf(version).flatMap((loop) => loop.sources);
  if (sources.length === 0) return [];
  const names = new Set(joinedText(sources.filter((source) => !isTable(source))).match(/\w+/g));
  const named = [version.test.node, ...dataAndHelpersOf(version)]
    .flatMap(bindingsIn)
    .filter((binding) => names.has(/\w+(?=\s*[:=])/.exec(binding.text())?.[0] ?? ''))
    .flatMap(sourcesIn);
  return [...new Map([...sources, ...named].filter(isTable).map((table) => [table.id(), table])).values()];
}

/** Names and values alone, so that a row is known again in another layout, or written out as an assertion. */
function wordsOf(node: SgNode): string[] {
  const parts = isKind(node, /string(_literal)?$/) ? [] : namedChildren(node);
  return parts.length > 0 ? parts.flatMap(wordsOf) : [`\0${unquote(node)}\x01`];
}

const rowsIn = (table: SgNode) => (listsWords(table) ? table.fieldChildren('value') : namedChildren(table));
const rowsOf = (tables: SgNode[]) => new Map(tables.flatMap(rowsIn).map((row) => [fingerprint([row]), row]));
const fileOf = ({ test }: TestInFile) => test.node.getRoot().root();

/** A loop now takes only a part of its table, and no new loop can have taken the rest. */
function takesFewer(was: TestInFile, is: TestInFile): boolean {
  const cuts = (version: TestInFile) => new Set(loopsOf(version).flatMap(({ head }) => head.match(TAKES_A_PART) ?? []));
  const loops = (version: TestInFile) => withoutStrings(fileOf(version).text()).match(GOES_THROUGH_ROWS)?.length ?? 0;
  return cuts(is).size > cuts(was).size && loops(is) <= loops(was);
}

/** Whether a test goes through fewer rows of its tables, and its file has them nowhere else. */
export function losesRows(was: TestInFile, is: TestInFile): boolean {
  const [before, after] = [tablesOf(was), tablesOf(is)];
  const [old, now] = [rowsOf(before), rowsOf(after)];
  if (now.size >= old.size) return old.size > 0 && now.size === old.size && takesFewer(was, is);

  const [oldFile, newFile] = [wordsOf(fileOf(was)).join(''), wordsOf(fileOf(is)).join('')];
  const isRarer = (words: string) => newFile.split(words).length < oldFile.split(words).length;
  const left = [...old].flatMap(([key, row]) => (now.has(key) ? [] : [wordsOf(row)]));
  const gone = left.filter((words) => isRarer(words.join('')));
  const kept = left.filter((words) => !gone.includes(words) || !words.some(isRarer));
  // A table that has left the test may lie in another file, unless some of its rows are still here in another form.
  if (after.length < before.length) return kept.length > 0 && gone.flat().some((word) => !newFile.includes(word));

  // A row that only gained a field, such as a name, replaces no other.
  const added = [...now].flatMap(([key, row]) => (old.has(key) ? [] : wordsOf(row).join('')));
  return gone.length > added.filter((row) => !kept.some((words) => row.includes(words.join('')))).length;
}
