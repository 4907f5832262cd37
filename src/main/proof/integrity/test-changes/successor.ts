import { distance } from 'fastest-levenshtein';
import type { TestResult, TestStatus } from '../../results/types.ts';
import type { SourceTest } from '../../source/types.ts';
import { lastSegment, statusIn, subtract, testsOf } from '../inventory.ts';
import { assertsNothing, readAssertions } from './assertions.ts';
import type { TestEdit } from './edits.ts';
import { findEdit, findInSource } from './find-source.ts';
import type { Replay } from './replay.ts';

/** What has become of an old test at the head. */
export interface Successor {
  /** Missing where the head reports nothing in its place. */
  status?: TestStatus;
  source?: SourceTest;
  edit?: TestEdit;
}

/** Below this share of common words, a new test is about something else. */
const LEAST_LIKENESS = 0.5;

const wordsOf = ({ node, name }: SourceTest) =>
  new Set(
    node
      .text()
      .replace(lastSegment(name), '')
      .match(/[\p{L}\d_]+/gu),
  );

function likeness(a: SourceTest, b: SourceTest, common: Set<string>): number {
  const [mine, theirs] = [wordsOf(a).difference(common), wordsOf(b).difference(common)];
  return mine.intersection(theirs).size / (Math.min(mine.size, theirs.size) || 1);
}

const BOILERPLATE = new Set(
  'test it def func fn async await const let var t T testing public void function do end assert expect assert_eq assertEquals equal strictEqual toBe to eq self this if got Fatalf Errorf d'.split(
    ' ',
  ),
);

/** Gives each lost test its successor: the test of the same name, or else a new one in its file. Each new one serves once. */
export function pairWithSuccessors({ head, before, change, apparatus }: Replay, edits: TestEdit[]) {
  const locate = (result: TestResult) => {
    const edit = findEdit(edits, result, apparatus.subfolder, 'after');
    return { result, status: result.status, edit, source: findInSource(edit?.after, result) };
  };
  const unpaired = new Set(subtract(testsOf(head), testsOf(before)).map(locate));

  return (old: TestResult, edit: TestEdit | undefined, was: SourceTest | undefined): Successor => {
    const arrivals = [...unpaired];
    const namesake =
      arrivals.find(({ result }) => result.name === old.name) ??
      arrivals.find(({ result }) => lastSegment(result.name) === lastSegment(old.name));
    const status = statusIn(head, old);
    const declared = findInSource(edit?.after, old);
    if (status && (declared || !namesake)) return { status, source: declared, edit };

    const hasMoved = edit !== undefined && !change.after.has(edit.file);
    const beside = arrivals
      .filter((arrival) =>
        edit
          ? arrival.edit === edit || (hasMoved && arrival.edit && !change.before.has(arrival.edit.file))
          : arrival.result.file === old.file,
      )
      .sort((a, b) => distance(old.name, a.result.name) - distance(old.name, b.result.name));
    const scoreOf = ({ source }: Successor) => (was && source ? likeness(was, source, BOILERPLATE) : 1);
    const renamed = () =>
      beside.toSorted((a, b) => scoreOf(b) - scoreOf(a)).find((arrival) => scoreOf(arrival) >= LEAST_LIKENESS) ??
      beside.find(({ source }) => source && assertsNothing(readAssertions(source.assertionNodes, source.node)));
    const successor = declared ? beside.find(({ source }) => source === declared) : (namesake ?? renamed());
    if (!successor) return { source: declared, edit };
    unpaired.delete(successor);
    return successor;
  };
}
