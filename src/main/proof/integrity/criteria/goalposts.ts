import type { Sha } from '../../../../shared/project.ts';
import { resolvePath } from '../../../languages/common/sources.ts';
import { kindOf } from '../../apparatus/classify.ts';
import type { Apparatus, OverlayFile } from '../../apparatus/types.ts';
import type { ProofRequest } from '../../request.ts';
import type { TestResult } from '../../results/types.ts';
import { type CommandResult, hiddenFiles, type RunSpec } from '../../runs.ts';
import { hasInlineTests, withTestsOf } from '../../source/inline-tests.ts';
import { isSameTest } from '../../source/same-test.ts';
import { type CommitTree, readTexts, treeAt } from '../../trees.ts';
import { failingIn, statusIn, testsOf } from '../inventory.ts';
import { readTestEdits, type TestEdit } from '../test-changes/edits.ts';
import { findEdit, findInSource } from '../test-changes/find-source.ts';
import { type Replay, replayWithout } from '../test-changes/replay.ts';
import { keepsDataAndHelpers } from '../test-changes/strength/set-up.ts';

/** The goalposts: the tests that failed at approval, which the work must make pass. Only a person can change them. */
export interface Goalposts {
  tests: TestResult[];
  /** Files, packages or suites that did not load. */
  units: string[];
}

export const countOf = ({ tests, units }: Goalposts): number => tests.length + units.length;

async function removeAllTests(apparatus: Apparatus, tree: CommitTree): Promise<OverlayFile[]> {
  const texts = await readTexts(
    tree,
    tree.files.filter((path) => hasInlineTests(path)),
  );
  const inline = [...texts].filter(([path, text]) => hasInlineTests(path, text));
  return [
    ...tree.files.flatMap((path) => (kindOf(apparatus, path) === 'test' ? { path, content: null } : [])),
    ...(await Promise.all(inline.map(async ([path, text]) => ({ path, content: await withTestsOf(path, text, '') })))),
  ];
}

/**
 * A runner also reports a failure for a test file that does not exist yet. That is no goalpost, and is recognised by
 * failing with no tests in the project too.
 */
export async function findGoalposts(
  { ctx, runner }: ProofRequest,
  spec: RunSpec,
  from: Sha,
  apparatus: Apparatus,
): Promise<Goalposts & { before: CommandResult }> {
  const atApproval = { ...spec, commit: from, overlay: [] };
  const [before, tree] = await Promise.all([runner.reference(atApproval), treeAt(ctx.workspace.repo, from)]);
  const hidden = hiddenFiles(ctx, spec.check).map(({ path }) => path);
  const exists = (file?: string) =>
    file !== undefined &&
    [tree.has, (path: string) => hidden.includes(path)].some((has) => has(resolvePath(apparatus.subfolder, file)));
  const [tests, units] = [testsOf(before, 'failed'), before.results?.broken ?? []];
  const isMissingFile = (unit: string) =>
    !exists(unit) && before.followed.named.includes(resolvePath(apparatus.subfolder, unit));
  const isInDoubt =
    tests.some(({ file }) => !exists(file)) || units.some((unit) => !exists(unit) && !isMissingFile(unit));
  const regardless = isInDoubt
    ? failingIn(await runner.reference({ ...atApproval, overlay: await removeAllTests(apparatus, tree) }))
    : [];
  return {
    before,
    tests: tests.filter(({ name, file }) => exists(file) || hidden.length > 0 || !regardless.includes(name)),
    units: units.filter((unit) => exists(unit) || !(isMissingFile(unit) || regardless.includes(unit))),
  };
}

function isAsApproved(test: TestResult, { before = [], after = [], isInline }: TestEdit): boolean {
  const [was, is] = [findInSource(before, test), findInSource(after, test)];
  if (!was || !is || !isSameTest(was, is)) return false;
  return keepsDataAndHelpers({ test: was, all: before, isInline }, { test: is, all: after, isInline });
}

/** The goalposts that do not pass on the new code in their approved form. */
export async function findMissed(
  request: ProofRequest,
  replay: Replay,
  { tests, units }: Goalposts,
): Promise<string[]> {
  const { run, change, apparatus } = replay;
  const broken = run.results?.broken ?? [];
  const isInRedUnit = ({ file, name }: TestResult) =>
    units.some((unit) => unit === file || name.startsWith(`${unit} > `));
  const missed = [
    ...units.filter((unit) => broken.includes(unit) || !run.results),
    ...testsOf(run).flatMap((test) => (test.status === 'failed' && isInRedUnit(test) ? test.name : [])),
  ];
  const unmet = tests.filter((test) => statusIn(run, test) !== 'passed');
  if (unmet.length === 0 || broken.length === 0) return [...missed, ...unmet.map(({ name }) => name)];

  // An old test that no longer compiles keeps the others from running. The goalposts and their data must then be
  // unchanged.
  const edits = await readTestEdits(change, (path) => kindOf(apparatus, path) === 'test');
  const holdsTests = (path: string) => edits.some(({ file, before }) => file === path && before?.length);
  const compiled = await replayWithout(request, replay, holdsTests);
  const isReached = (test: TestResult) => {
    const edit = findEdit(edits, test, apparatus.subfolder);
    return !statusIn(run, test) && statusIn(compiled, test) === 'passed' && (!edit || isAsApproved(test, edit));
  };
  return [...missed, ...unmet.flatMap((test) => (isReached(test) ? [] : test.name))];
}
