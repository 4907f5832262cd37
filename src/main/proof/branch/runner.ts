import { isSameContent } from '../apparatus/overlay.ts';
import { isTestPath } from '../apparatus/test-paths.ts';
import { rerunSpec } from '../integrity/flaky.ts';
import { failingIn, statusIn, testsOf } from '../integrity/inventory.ts';
import type { TestResult } from '../results/types.ts';
import { type CommandResult, openRunner, type Runner, type RunSpec } from '../runs.ts';
import { changeBetween, filesOf } from '../trees.ts';
import type { ProofContext } from '../types.ts';
import { onlyRunning } from './run-only.ts';

/** Runners report the tests that they left out as skipped, so that says nothing. */
const tellsOf = (run: CommandResult, test: TestResult) =>
  (statusIn(run, test) ?? 'skipped') !== 'skipped' ||
  run.results?.broken.some((unit) => unit === test.file || test.name.startsWith(`${unit} > `));

/** Numbers are left out, since times and the names of checkouts differ. */
const wordsOf = ({ output }: CommandResult) => output.replace(/\d+/g, '');

/** Where a branch changes only tests, the old tests on its code are the base, which has run already. */
async function asBaseIfSame({ workspace, baseline, plan }: ProofContext, spec: RunSpec): Promise<RunSpec> {
  if (spec.overlay.length === 0) return spec;
  const { before, changed } = await changeBetween(workspace.repo, baseline, spec.commit);
  const laid = new Map(spec.overlay.map(({ path, content }) => [path, content]));
  // `setup` runs before the overlay is laid, so it may build the product with the branch's settings.
  if (!changed.every((path) => laid.has(path) && (!plan.setup || isTestPath(path)))) return spec;
  const old = await filesOf(before, [...laid.keys()]);
  const isSame = old.every(({ path, content }) => isSameContent(content, laid.get(path) ?? null));
  return isSame ? { ...spec, commit: baseline, overlay: [] } : spec;
}

/**
 * The code cannot change during a branch's audit, so each command runs once. A run that asks about a few tests, such as
 * the one that confirms a failure, leaves the others out.
 */
export function openBranchRunner(ctx: ProofContext): Runner {
  const runner = openRunner(ctx);

  /** The same tests run side by side on several commits, and may share a port or a file. So a repeat runs alone. */
  async function reference(given: RunSpec): Promise<CommandResult> {
    const spec = await asBaseIfSame(ctx, given);
    if ((spec.take ?? 1) > 1) return runner.reference({ ...spec, alone: true });
    const first = await runner.reference(spec);
    const again = rerunSpec(spec, first);
    // Even a pass says nothing after a clash, since the tests may have reached the server of another commit.
    return again.alone ? runner.reference(again) : first;
  }

  async function runSecondTake(spec: RunSpec): Promise<CommandResult> {
    const first = await reference({ ...spec, take: 1 });
    const isOnBase = spec.commit === ctx.baseline;
    if (!isOnBase && first.exitCode !== 0 && !first.results) {
      // Two runs of the base have shown that this very failure is no chance.
      const onBase = await reference({ ...spec, commit: ctx.baseline, overlay: [], take: 1 });
      if (onBase.exitCode === first.exitCode && wordsOf(onBase) === wordsOf(first)) return first;
    }

    const unloaded = first.results?.broken.map((file) => ({ name: file, file })) ?? [];
    const failed = [...testsOf(first, 'failed'), ...unloaded];
    // What fails on the base is excused on the branch, so it must not fail there for want of the tests before it.
    const partial = failed.length > 0 && !first.timedOut && (await onlyRunning(ctx, spec, first, failed, !isOnBase));
    const again = partial ? failingIn(await reference(partial)) : [];
    return partial && failed.every(({ name }) => again.includes(name)) ? first : reference(spec);
  }

  async function run(spec: RunSpec): Promise<CommandResult> {
    const { asksAbout, take } = spec;
    if (!asksAbout) return take === 2 ? runSecondTake(spec) : reference(spec);
    const partial = await onlyRunning(ctx, spec, asksAbout.run, asksAbout.tests);
    const tried = partial && (await reference(partial));
    return tried && asksAbout.tests.every((test) => tellsOf(tried, test)) ? tried : reference(spec);
  }

  return { ...runner, run, reference };
}
