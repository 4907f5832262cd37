import { failingIn, statusIn, testsOf } from '../integrity/inventory.ts';
import type { TestResult } from '../results/types.ts';
import { type CommandResult, openRunner, type Runner, type RunSpec } from '../runs.ts';
import type { ProofContext } from '../types.ts';
import { onlyRunning } from './run-only.ts';

/** Runners report the tests that they left out as skipped, so that says nothing. */
const tellsOf = (run: CommandResult, test: TestResult) =>
  (statusIn(run, test) ?? 'skipped') !== 'skipped' ||
  run.results?.broken.some((unit) => unit === test.file || test.name.startsWith(`${unit} > `));

const failsUnnamed = (run: CommandResult) => run.exitCode !== 0 && !run.results;

/**
 * The code cannot change during a branch's audit, so each command runs once. A run that asks about a few tests, such as
 * the one that confirms a failure, leaves the others out.
 */
export function openBranchRunner(ctx: ProofContext): Runner {
  const runner = openRunner(ctx, false);

  async function runSecondTake(spec: RunSpec): Promise<CommandResult> {
    const first = await runner.reference({ ...spec, take: 1 });
    // Two runs of the base have shown that such a failure is no chance.
    const isOnBase = spec.commit === ctx.baseline;
    const onBase = () => runner.reference({ ...spec, commit: ctx.baseline, overlay: [], take: 1 });
    if (!isOnBase && failsUnnamed(first) && failsUnnamed(await onBase())) return first;

    const unloaded = first.results?.broken.map((file) => ({ name: file, file })) ?? [];
    const failed = [...testsOf(first, 'failed'), ...unloaded];
    const partial = failed.length > 0 && !first.timedOut && (await onlyRunning(ctx, spec, first, failed));
    const again = partial ? failingIn(await runner.reference(partial)) : [];
    return partial && failed.every(({ name }) => again.includes(name)) ? first : runner.reference(spec);
  }

  async function run(spec: RunSpec): Promise<CommandResult> {
    const { asksAbout, take } = spec;
    if (!asksAbout) return take === 2 ? runSecondTake(spec) : runner.reference(spec);
    const partial = await onlyRunning(ctx, spec, asksAbout.run, asksAbout.tests);
    const tried = partial && (await runner.reference(partial));
    return tried && asksAbout.tests.every((test) => tellsOf(tried, test)) ? tried : runner.reference(spec);
  }

  return { ...runner, run };
}
