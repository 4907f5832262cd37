import type { Remark } from '../../../shared/evidence.ts';
import type { Claim } from '../../../shared/plan.ts';
import { plural } from '../../../shared/words/format.ts';
import { listSome } from '../../../shared/words/list.ts';
import { apparatusAt, withReportedFiles } from '../integrity/apparatus-at.ts';
import { runWithFault, splitChange } from '../integrity/criteria/probe.ts';
import { failsNoMoreThan, namesTests, statusIn, testsOf, withoutKnown } from '../integrity/inventory.ts';
import type { ProofRequest } from '../request.ts';
import type { TestResult } from '../results/types.ts';
import type { CommandResult, RunSpec } from '../runs.ts';
import { changeBetween } from '../trees.ts';
import { writeTree } from '../write-tree.ts';

async function runOnOldCode(
  request: ProofRequest,
  claim: Claim,
  spec: RunSpec,
  run: CommandResult,
  added: TestResult[],
) {
  const { ctx, base, commit } = request;
  const change = await changeBetween(ctx.workspace.repo, base, commit);
  const apparatus = await withReportedFiles(await apparatusAt(ctx, claim, commit), change, run);
  const { oldCode } = await splitChange(apparatus, change);
  if (oldCode.length === 0) return run;

  // The tests may load what `setup` builds. Files written after `setup` would not reach that build, so they go into the
  // commit.
  const whole = ctx.plan.setup
    ? { ...spec, commit: await writeTree(ctx.workspace.repo, commit, oldCode) }
    : { ...spec, overlay: oldCode };
  const asking = { ...whole, asksAbout: { tests: added, run } };
  return runWithFault(request, { spec: asking, apparatus, run, isGood: () => false }, []);
}

/** A test that is not reported has failed if its code did not load or build. Another file's failure may only have come first. */
function outcomeOf(test: TestResult, onHead: CommandResult, onOldCode: CommandResult): string {
  const status = statusIn(onOldCode, test);
  if (status) return { passed: 'Passing', failed: 'Failing', skipped: 'Not run' }[status];
  const files = [...new Set(testsOf(onHead).flatMap(({ file }) => file ?? []))];
  const mayHoldIt = (unit: string) => unit === test.file || !files.includes(unit);
  const reported = onOldCode.results?.broken ?? [];
  // Mocha ends at the first file that does not load, and only its error says which that was.
  const isSilent = reported.length === 0 && !namesTests(onOldCode);
  const broken = isSilent ? files.filter((file) => onOldCode.output.includes(file)) : reported;
  return (broken.length > 0 ? broken.some(mayHoldIt) : isSilent) ? 'Failing' : 'Not run';
}

/** Says whether the tests that a gate has gained fail without the change. */
export async function tryNewTests(request: ProofRequest, claim: Claim, spec: RunSpec): Promise<Remark[]> {
  const { runner, base } = request;
  const [before, run] = await Promise.all([runner.reference({ ...spec, commit: base }), runner.reference(spec)]);
  const added = withoutKnown(testsOf(run, 'passed'), testsOf(before), run, before);
  if (added.length === 0 || !failsNoMoreThan(run, before)) return [];

  const onOldCode = await runOnOldCode(request, claim, spec, run, added);
  const outcomes = Map.groupBy(added, (test) => outcomeOf(test, run, onOldCode));
  return [...outcomes].map(([outcome, tests]) => ({
    kind: 'new-tests',
    text: `${outcome} without the change, ${plural(tests.length, 'new test')}: ${listSome(tests.map(({ name }) => name))}`,
  }));
}
