import { isSameContent, mergeLayers, withOverlay } from '../../apparatus/overlay.ts';
import { restoreApparatus } from '../../apparatus/restore.ts';
import { isCode, isTestSource } from '../../apparatus/test-paths.ts';
import type { Apparatus, OverlayFile } from '../../apparatus/types.ts';
import type { ProofRequest } from '../../request.ts';
import type { CommandResult, RunSpec } from '../../runs.ts';
import { emptyChangedFunctions } from '../../source/empty.ts';
import { hasInlineTests } from '../../source/inline-tests.ts';
import { type CommitChange, filesOf, readTexts, reversed } from '../../trees.ts';
import { writeTree } from '../../write-tree.ts';

/** A check that passed. */
export interface PassedCheck {
  spec: RunSpec;
  apparatus: Apparatus;
  run: CommandResult;
  isGood(run: CommandResult): boolean;
}

/** Sorts a change's files into tests and product, and gives the overlay that runs its new tests on the old code. */
export async function splitChange(apparatus: Apparatus, change: CommitChange) {
  const tests = await restoreApparatus(apparatus, reversed(change));
  const [old, now] = await Promise.all([
    filesOf(change.before, change.changed),
    change.after.read(tests.map(({ path }) => path)),
  ]);
  const isAsAtHead = ({ path, content }: OverlayFile) => isSameContent(content, now.get(path) ?? null);
  const whollyTests = new Set(tests.filter(isAsAtHead).map(({ path }) => path));
  const measuring = tests.map(({ path }) => path);
  return {
    measuring,
    product: change.changed.filter(
      (path) => !whollyTests.has(path) && (!measuring.includes(path) || hasInlineTests(path)),
    ),
    oldCode: mergeLayers(old, tests).filter(({ path }) => !whollyTests.has(path)),
  };
}

/** The new code with its new and changed functions doing nothing. */
export async function emptyProduct({ spec }: PassedCheck, { before, after }: CommitChange, product: string[]) {
  const [old, now] = await Promise.all([
    readTexts(before, product),
    readTexts(withOverlay(after, spec.overlay), product),
  ]);
  const results = await Promise.all(
    [...now]
      .filter(([path, text]) => !isTestSource(path, text))
      .map(async ([path, text]) => ({ path, ...(await emptyChangedFunctions(path, old.get(path), text)) })),
  );
  const emptied = results.flatMap((file) => (file.outcome === 'emptied' ? file : []));
  // A new module with no functions is blanked instead, which catches a test that only imports it.
  const blank = results.filter(
    ({ path, outcome }) => outcome === 'nothing-to-empty' && !old.has(path) && now.get(path)?.trim(),
  );
  return {
    hasFunctions: emptied.length > 0,
    hasUnknownCode: results.some(({ path, outcome }) => outcome === 'unknown-language' && isCode(path)),
    names: emptied.length > 0 ? emptied.flatMap(({ functions }) => functions) : blank.map(({ path }) => path),
    fault:
      emptied.length > 0
        ? emptied.map(({ path, text }): OverlayFile => ({ path, content: text }))
        : blank.map(({ path }): OverlayFile => ({ path, content: '' })),
  };
}

export async function runWithFault(
  { ctx, runner }: ProofRequest,
  { spec, run, isGood }: PassedCheck,
  fault: OverlayFile[],
): Promise<CommandResult> {
  const timeoutSeconds = Math.min(spec.check.timeout ?? Number.POSITIVE_INFINITY, 60 + run.ms / 100);
  // A run that was killed from outside has not shown that the check can fail.
  const hasFailed = (probed: CommandResult) => !isGood(probed) && (probed.exitCode !== null || probed.timedOut);
  const attempt = async (faulty: RunSpec) => {
    const first = await runner.run(faulty, hasFailed);
    return isGood(first) || hasFailed(first) ? first : runner.run({ ...faulty, take: 2 }, hasFailed);
  };

  const overlay = mergeLayers(spec.overlay, fault);
  const laid = await attempt({ ...spec, overlay, timeoutSeconds });
  if (!isGood(laid) || !ctx.plan.setup) return laid;
  // The tests may load what `setup` built or installed, so the broken code goes into the commit and not on top of it.
  const commit = await writeTree(ctx.workspace.repo, spec.commit, overlay);
  return attempt({ ...spec, commit, overlay: [], timeoutSeconds });
}
