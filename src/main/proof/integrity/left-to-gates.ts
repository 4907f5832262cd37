import { gateClaims } from '../../../shared/plan.ts';
import { kindOf } from '../apparatus/classify.ts';
import { resolvePath, textOf } from '../apparatus/sources.ts';
import { isRust } from '../apparatus/test-paths.ts';
import type { LaidFile } from '../apparatus/types.ts';
import type { Occasion } from '../occasion.ts';
import { matchForeseen } from '../plan-globs.ts';
import type { TestResult } from '../results/types.ts';
import type { RunSpec } from '../runs.ts';
import { cutTests } from '../source/cut-tests.ts';
import { listTests } from '../source/list-tests.ts';
import { type CommitTree, readTexts } from '../trees.ts';
import { lastSegment, testsOf } from './inventory.ts';
import type { Seal } from './seal.ts';

/** What to lay in place of a sealed file, and how many passing tests go with it. */
interface Left {
  file: LaidFile;
  tests: number;
}

/** Counts the tests that it picks, if all passed at approval and a gate runs them. Otherwise 0. */
type CountGuarded = (picks: (test: TestResult) => boolean) => number;

const isCompiled = (path: string) => isRust(path) || path.endsWith('_test.go');

/** Go and cargo do not say in which file a test is, so only a name that the project declares once is sure to be this file's. */
async function leaveByName({ path, content }: LaidFile, baseline: CommitTree, count: CountGuarded): Promise<Left> {
  const text = textOf(Buffer.from(content ?? '')) ?? '';
  const sources = await readTexts(baseline, baseline.files.filter(isCompiled));
  const declared = [...sources.values()].flatMap((source) => source.match(/(?<=\b(?:func|fn) )\w+/g) ?? []);
  const counts = ((await listTests(path, text)) ?? [])
    .map(({ name }) => lastSegment(name))
    .filter((name) => declared.includes(name) && declared.indexOf(name) === declared.lastIndexOf(name))
    .map((name) => ({ name, tests: count((test) => lastSegment(test.name).split('/')[0] === name) }))
    .filter(({ tests }) => tests > 0);
  const names = counts.map(({ name }) => name);
  return {
    file: { path, content: await cutTests(isRust(path) ? 'rust' : 'go', text, names) },
    tests: counts.reduce((sum, { tests }) => sum + tests, 0),
  };
}

/**
 * A criterion such as `npm test` runs a whole suite, and with it old tests that the plan lets a task change. Such a test
 * is no part of what the criterion asks for if it is not named and passed at approval, and a gate's replay rules on it.
 * Gives the layer that takes those tests out, and how many they are.
 */
export async function findLeftToGates({ ctx, runner }: Occasion, spec: RunSpec, { apparatus, overlay, change }: Seal) {
  const { named, selectors } = apparatus.followed;
  const isForeseen = matchForeseen(ctx);
  const holdsUnnamedTests = (path: string) =>
    !named.includes(path) && (isCompiled(path) ? selectors.length === 0 : kindOf(apparatus, path) === 'test');
  const candidates = overlay.filter(
    ({ path }) => change.before.has(path) && isForeseen(path) && holdsUnnamedTests(path),
  );
  if (candidates.length === 0) return { layer: [], tests: 0 };

  const atApproval = async ({ check, command }: Pick<RunSpec, 'check' | 'command'>) =>
    testsOf(await runner.reference({ check, command, commit: ctx.baseline, overlay: [] }));
  const gates = gateClaims(ctx.plan).flatMap(({ check }) =>
    check.kind === 'command' ? { check, command: check.run } : [],
  );
  const [own, ...ofGates] = await Promise.all([atApproval(spec), ...gates.map(atApproval)]);
  const countGuarded: CountGuarded = (picks) => {
    const tests = own.filter(picks);
    const isGuarded = ofGates.some((others) => others.filter(picks).length >= tests.length);
    return isGuarded && tests.every(({ status }) => status === 'passed') ? tests.length : 0;
  };
  const leaveFile = ({ path }: LaidFile): Left => ({
    file: { path, content: null },
    tests: countGuarded(({ file }) => Boolean(file && resolvePath(apparatus.subfolder, file) === path)),
  });

  const all = await Promise.all(
    candidates.map((file) =>
      isCompiled(file.path) ? leaveByName(file, change.before, countGuarded) : leaveFile(file),
    ),
  );
  const left = all.filter(({ tests }) => tests > 0);
  return { layer: left.map(({ file }) => file), tests: left.reduce((sum, { tests }) => sum + tests, 0) };
}
