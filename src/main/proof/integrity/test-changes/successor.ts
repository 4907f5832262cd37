import { distance } from 'fastest-levenshtein';
import { cached } from '../../../../shared/cached.ts';
import type { TestResult, TestStatus } from '../../results/types.ts';
import type { SourceTest } from '../../source/types.ts';
import { lastSegment, statusIn, subtract, testsOf } from '../inventory.ts';
import type { TestEdit } from './edits.ts';
import { findEdit, findInSource } from './find-source.ts';
import type { Replay } from './replay.ts';
import { assertsNothing, readAssertions } from './strength/assertions.ts';
import { literalsOf } from './strength/strength.ts';

/** What has become of an old test at the head. */
export interface Successor {
  /** Missing where the head reports nothing in its place. */
  status?: TestStatus;
  /** As the head reports it, where that is under another name or in another file. */
  result?: TestResult;
  source?: SourceTest;
  edit?: TestEdit;
}

/** Below this share of common words, a new test is about something else. */
const LEAST_LIKENESS = 0.5;

/** Words that any two tests may share. */
const BOILERPLATE =
  /^((assert|expect|refute|to[A-Z])\w*|\d|test|it|def|func|fn|async|await|const|let|var|t|T|testing|public|void|function|do|end|equal|strictEqual|to|eq|self|this|if|got|Fatalf|Errorf|d)$/;

/** A test without its title. One that has none is named by its code, which stays. */
export const codeOf = ({ node, name, assertionNodes }: SourceTest): string =>
  assertionNodes.some((assertion) => name.includes(assertion.text()))
    ? node.text()
    : node.text().replace(lastSegment(name), '');

const traitsOf = cached((test: SourceTest) => {
  const code = codeOf(test);
  const words = new Set(code.match(/[\p{L}\d_]+/gu)?.filter((word) => !BOILERPLATE.test(word)));
  return { values: String(literalsOf(code)), words };
});

function likeness(a: SourceTest, b: SourceTest): number {
  const [mine, theirs] = [traitsOf(a), traitsOf(b)];
  // A test that follows a renamed function may keep nothing but its values.
  if (mine.values && mine.values === theirs.values) return 1;
  return mine.words.intersection(theirs.words).size / (Math.min(mine.words.size, theirs.words.size) || 1);
}

const isEmpty = cached(({ assertionNodes, node }: SourceTest) => assertsNothing(readAssertions(assertionNodes, node)));

/** Those with the highest score, in their order. */
function best<Item>(items: Item[], scoreOf: (item: Item) => number): Item[] {
  const byScore = Map.groupBy(items, scoreOf);
  return byScore.get(Math.max(...byScore.keys())) ?? [];
}

/**
 * Pairs each missing test with the one that replaced it: the test of the same name, or else a new one in its file. Each
 * new test is used once.
 */
export function pairWithSuccessors({ head, before, change, apparatus }: Replay, edits: TestEdit[]) {
  const locate = (result: TestResult) => {
    const edit = findEdit(edits, result, apparatus.subfolder, 'after');
    return { result, status: result.status, edit, source: findInSource(edit?.after, result) };
  };
  const unpaired = new Set(subtract(testsOf(head), testsOf(before)).map(locate));
  const byTitle = Map.groupBy(unpaired, ({ result }) => lastSegment(result.name));

  return (old: TestResult, edit: TestEdit | undefined, was: SourceTest | undefined): Successor => {
    const scoreOf = ({ source }: Successor) => (was && source ? likeness(was, source) : 1);
    const namesakes = byTitle.get(lastSegment(old.name))?.filter((arrival) => unpaired.has(arrival)) ?? [];
    const sameName = namesakes.filter(({ result }) => result.name === old.name);
    const [namesake] = best(sameName.length > 0 ? sameName : namesakes, scoreOf);
    const status = statusIn(head, old);
    const inFile = findInSource(edit?.after, old);
    // Two suites of a file may each have had a test of this name, and the one that stays may be the other.
    const hasLeft = !status && namesake?.source && inFile && scoreOf(namesake) > scoreOf({ source: inFile });
    const declared = hasLeft ? undefined : inFile;
    // Where the runner tells no file, a test may move to another and be reported as before.
    const moved = status && was && !declared && !namesake ? locate(old) : undefined;
    if (moved?.source) return { status, source: moved.source, edit: moved.edit };
    if (status && (declared || !namesake)) return { status, source: declared, edit };

    const hasMoved = edit !== undefined && !change.after.has(edit.file);
    const beside = [...unpaired].filter((arrival) =>
      edit
        ? arrival.edit === edit || (hasMoved && arrival.edit && !change.before.has(arrival.edit.file))
        : arrival.result.file === old.file,
    );
    const nearest = (some: typeof beside) => best(some, ({ result }) => -distance(old.name, result.name))[0];
    const renamed = () =>
      nearest(best(beside, scoreOf).filter((arrival) => scoreOf(arrival) >= LEAST_LIKENESS)) ??
      nearest(beside.filter(({ source }) => source && isEmpty(source)));
    const successor = declared ? nearest(beside.filter(({ source }) => source === declared)) : (namesake ?? renamed());
    if (!successor) return { source: declared, edit };
    unpaired.delete(successor);
    return successor;
  };
}
