import type { Sha } from '../../../shared/project.ts';
import { listSome } from '../../../shared/words/list.ts';
import { mergeLayers, withOverlay } from '../apparatus/overlay.ts';
import { isRust, isTestSource } from '../apparatus/test-paths.ts';
import type { LaidFile } from '../apparatus/types.ts';
import type { Occasion } from '../occasion.ts';
import type { Run, RunSpec } from '../runs.ts';
import { emptyChangedFunctions } from '../source/empty.ts';
import { withRustTestsOf } from '../source/rust-tests.ts';
import { changeBetween, filesOf, readTexts } from '../trees.ts';
import { writeTree } from '../write-tree.ts';
import { belongsToTests } from './apparatus-at.ts';
import { lostIn, namesTests, statusIn, subtract, testsOf } from './inventory.ts';
import type { Seal } from './seal.ts';

export type Probed =
  { outcome: 'caught' } | { outcome: 'missed'; why: string; advice?: string } | { outcome: 'impossible'; why: string };

export interface ProbeSubject {
  spec: RunSpec;
  seal: Pick<Seal, 'apparatus' | 'own'>;
  /** The run that passed. */
  run: Run;
  isGood(run: Run): boolean;
}

/** The product files that changed since a commit, as they were then and as the check sees them now. */
export async function readProduct({ ctx }: Occasion, { spec, seal }: Pick<ProbeSubject, 'spec' | 'seal'>, since: Sha) {
  const { before, after, changed } = await changeBetween(ctx.workspace.repo, since, spec.commit);
  const measures = (path: string) => seal.own.includes(path) || spec.overlay.some((file) => file.path === path);
  const paths = changed.filter((path) => (isRust(path) ? !belongsToTests(seal.apparatus, path) : !measures(path)));
  const [old, now] = await Promise.all([readTexts(before, paths), readTexts(withOverlay(after, spec.overlay), paths)]);
  return { before, after, files: paths.map((path) => ({ path, old: old.get(path), now: now.get(path) })) };
}

/** Lays the code of an earlier commit under the check as it stands. */
export async function oldCodeOverlay(
  occasion: Occasion,
  subject: Pick<ProbeSubject, 'spec' | 'seal'>,
  since: Sha,
): Promise<LaidFile[]> {
  const { before, files } = await readProduct(occasion, subject, since);
  const inline = await Promise.all(
    files.map(async ({ path, old, now }) =>
      isRust(path) && old !== undefined && now !== undefined ? { path, content: await withRustTestsOf(old, now) } : [],
    ),
  );
  return mergeLayers(
    subject.spec.overlay,
    await filesOf(
      before,
      files.map(({ path }) => path),
    ),
    inline.flat(),
  );
}

async function runWithFault(
  { ctx, runner }: Occasion,
  { spec, run, isGood }: ProbeSubject,
  fault: LaidFile[],
): Promise<Run> {
  const timeoutSeconds = Math.min(spec.check.timeout ?? Number.POSITIVE_INFINITY, 60 + run.ms / 100);
  // A run that was killed from outside has not shown that the check can fail.
  const hasFailed = (probed: Run) => !isGood(probed) && (probed.exitCode !== null || probed.timedOut);
  const attempt = async (faulty: RunSpec) => {
    const first = await runner.run(faulty, hasFailed);
    return isGood(first) || hasFailed(first) ? first : runner.run({ ...faulty, take: 2 }, hasFailed);
  };

  const overlay = mergeLayers(spec.overlay, fault);
  const laid = await attempt({ ...spec, overlay, timeoutSeconds });
  if (!isGood(laid) || !ctx.plan.setup) return laid;
  // The tests may load what `setup` built or installed, which a laid fault does not reach.
  return attempt({
    ...spec,
    commit: await writeTree(ctx.workspace.repo, spec.commit, overlay),
    overlay: [],
    timeoutSeconds,
  });
}

/** A check may also fail on emptied code by a linter, by a module that no longer loads, or by an old test. That shows nothing. */
function whatFailed(passing: Run, onOldCode: Run, emptied: Run): 'its tests' | 'old tests' | 'something else' {
  if (!namesTests(passing)) return emptied.setupFailure ? 'something else' : 'its tests';
  const fresh = lostIn(onOldCode, passing);
  if (fresh.some((test) => statusIn(emptied, test) === 'failed')) return 'its tests';
  const freshPass = fresh.length > 0 && subtract(fresh, testsOf(emptied, 'passed')).length === 0;
  return freshPass && testsOf(emptied, 'failed').length > 0 ? 'old tests' : 'something else';
}

/** A check that a worker wrote must fail on the code from before, and with the new and changed functions emptied. */
export async function probe(occasion: Occasion, subject: ProbeSubject, since: Sha): Promise<Probed> {
  const { files } = await readProduct(occasion, subject, since);
  const product = files.flatMap(({ path, old, now }) =>
    now === undefined || isTestSource(path, now) ? [] : { path, old, now },
  );
  const results = await Promise.all(
    product.map(async (file) => ({ ...file, ...(await emptyChangedFunctions(file.path, file.old, file.now)) })),
  );
  const emptied = results.flatMap((file) => (file.outcome === 'emptied' ? file : []));
  // A new module with no function in it can still be left blank, which tells a test that only imports it.
  const blank = results.filter(
    ({ outcome, old, now }) => outcome === 'nothing-to-empty' && old === undefined && now.trim(),
  );
  const fault =
    emptied.length > 0
      ? emptied.map(({ path, text }) => ({ path, content: text }))
      : blank.map(({ path }) => ({ path, content: '' }));

  const [onOldCode, withFault] = await Promise.all([
    oldCodeOverlay(occasion, subject, since).then((overlay) => runWithFault(occasion, subject, overlay)),
    fault.length > 0 ? runWithFault(occasion, subject, fault) : undefined,
  ]);
  if (subject.isGood(onOldCode)) return { outcome: 'missed', why: 'on the code from before the task' };
  const failed = withFault && whatFailed(subject.run, onOldCode, withFault);
  if (withFault && (subject.isGood(withFault) || failed === 'old tests')) {
    const names = emptied.length > 0 ? emptied.flatMap(({ functions }) => functions) : blank.map(({ path }) => path);
    return { outcome: 'missed', why: `with the new code emptied (${listSome(names)})` };
  }
  if (emptied.length > 0 && failed === 'its tests') return { outcome: 'caught' };
  const obstacle =
    emptied.length > 0
      ? 'with the new code emptied the check fails without that test failing'
      : 'the change has no function that could be emptied to try that test';
  return { outcome: 'impossible', why: `A worker wrote its test, and ${obstacle}.` };
}
