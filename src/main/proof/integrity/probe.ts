import type { Sha } from '../../../shared/project.ts';
import { isRust, isTestSource } from '../apparatus/test-paths.ts';
import type { LaidFile } from '../apparatus/types.ts';
import { type Inquiry, listSome } from '../inquiry.ts';
import type { Run, RunSpec } from '../runs.ts';
import { emptyChangedFunctions } from '../source/empty.ts';
import { withRustTestsOf } from '../source/rust-tests.ts';
import { changeBetween, filesOf, mergeLayers, readTexts, withOverlay } from '../trees.ts';
import { writeTree } from '../write-tree.ts';
import { belongsToTests } from './apparatus-at.ts';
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
export async function readProduct({ ctx }: Inquiry, { spec, seal }: Pick<ProbeSubject, 'spec' | 'seal'>, since: Sha) {
  const { before, after, changed } = await changeBetween(ctx.workspace.repo, since, spec.commit);
  const measures = (path: string) => seal.own.includes(path) || spec.overlay.some((file) => file.path === path);
  const paths = changed.filter((path) => (isRust(path) ? !belongsToTests(seal.apparatus, path) : !measures(path)));
  const [old, now] = await Promise.all([readTexts(before, paths), readTexts(withOverlay(after, spec.overlay), paths)]);
  return { before, after, files: paths.map((path) => ({ path, old: old.get(path), now: now.get(path) })) };
}

/** Lays the code of an earlier commit under the check as it stands. */
export async function oldCodeOverlay(
  inquiry: Inquiry,
  subject: Pick<ProbeSubject, 'spec' | 'seal'>,
  since: Sha,
): Promise<LaidFile[]> {
  const { before, files } = await readProduct(inquiry, subject, since);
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

async function survives(
  { ctx, runner }: Inquiry,
  { spec, run, isGood }: ProbeSubject,
  fault: LaidFile[],
): Promise<boolean> {
  const timeoutSeconds = Math.min(spec.check.timeout ?? Number.POSITIVE_INFINITY, 60 + run.ms / 100);
  // A run that was killed from outside has not shown that the check can fail.
  const hasFailed = (probed: Run) => !isGood(probed) && (probed.exitCode !== null || probed.timedOut);
  const passes = async (faulty: RunSpec) => {
    const first = await runner.run(faulty, hasFailed);
    return isGood(first) || (!hasFailed(first) && isGood(await runner.run({ ...faulty, take: 2 }, hasFailed)));
  };

  const overlay = mergeLayers(spec.overlay, fault);
  if (!(await passes({ ...spec, overlay, timeoutSeconds }))) return false;
  // The tests may load what `setup` built or installed, which a laid fault does not reach.
  return (
    !ctx.plan.setup ||
    passes({ ...spec, commit: await writeTree(ctx.workspace.repo, spec.commit, overlay), overlay: [], timeoutSeconds })
  );
}

/** A check that a worker wrote must fail on the code from before, and with the new and changed functions emptied. */
export async function probe(inquiry: Inquiry, subject: ProbeSubject, since: Sha): Promise<Probed> {
  const { files } = await readProduct(inquiry, subject, since);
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

  const [passesOnOldCode, passesWithFault] = await Promise.all([
    oldCodeOverlay(inquiry, subject, since).then((overlay) => survives(inquiry, subject, overlay)),
    fault.length > 0 && survives(inquiry, subject, fault),
  ]);
  if (passesOnOldCode) return { outcome: 'missed', why: 'on the code from before the task' };
  if (passesWithFault) {
    const names = emptied.length > 0 ? emptied.flatMap(({ functions }) => functions) : blank.map(({ path }) => path);
    return { outcome: 'missed', why: `with the new code emptied (${listSome(names)})` };
  }
  if (emptied.length > 0) return { outcome: 'caught' };
  return {
    outcome: 'impossible',
    why: 'A worker wrote its test, and the change has no function that could be emptied to try that test.',
  };
}
