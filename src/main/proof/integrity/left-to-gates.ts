import { gateClaims } from '../../../shared/plan.ts';
import { kindOf } from '../apparatus/classify.ts';
import { resolvePath } from '../apparatus/sources.ts';
import { type Inquiry, matchForeseen } from '../inquiry.ts';
import type { TestResult } from '../results/types.ts';
import type { RunSpec } from '../runs.ts';
import { testsOf } from './inventory.ts';
import type { Seal } from './seal.ts';

/**
 * A criterion such as `npm test` runs a whole suite, and with it old tests that the plan lets a task change. Such a file
 * is no part of what the criterion asks for if it is not named and passed at approval, and a gate's replay rules on it.
 * Gives those files, and how many tests they held.
 */
export async function findLeftToGates({ ctx, runner }: Inquiry, spec: RunSpec, { apparatus, overlay, change }: Seal) {
  const isForeseen = matchForeseen(ctx);
  const candidates = overlay
    .map(({ path }) => path)
    .filter((path) => change.before.has(path) && isForeseen(path) && kindOf(apparatus, path) === 'test')
    .filter((path) => !apparatus.followed.named.includes(path));
  if (candidates.length === 0) return { files: [], tests: 0 };

  const atApproval = async ({ check, command }: Pick<RunSpec, 'check' | 'command'>) =>
    testsOf(await runner.reference({ check, command, commit: ctx.baseline, overlay: [] }));
  const gates = gateClaims(ctx.plan).flatMap(({ check }) =>
    check.kind === 'command' ? { check, command: check.run } : [],
  );
  const [own, ...ofGates] = await Promise.all([atApproval(spec), ...gates.map(atApproval)]);
  const inFile = (tests: TestResult[], path: string) =>
    tests.filter(({ file }) => file && resolvePath(apparatus.subfolder, file) === path);
  const files = candidates.filter((path) => {
    const tests = inFile(own, path);
    const isGuarded = ofGates.some((others) => inFile(others, path).length >= tests.length);
    return tests.length > 0 && tests.every(({ status }) => status === 'passed') && isGuarded;
  });
  return { files, tests: files.flatMap((path) => inFile(own, path)).length };
}
