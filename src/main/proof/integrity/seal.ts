import { commandOf } from '../../../shared/checks.ts';
import type { Claim } from '../../../shared/plan.ts';
import type { Sha } from '../../../shared/project.ts';
import { kindOf } from '../apparatus/classify.ts';
import { mergeLayers } from '../apparatus/overlay.ts';
import { findOwnTests } from '../apparatus/own-tests.ts';
import { restoreApparatus } from '../apparatus/restore.ts';
import { selects } from '../apparatus/selectors.ts';
import { isCode, isRust, isTestFile, isTestPath } from '../apparatus/test-paths.ts';
import type { Apparatus, LaidFile } from '../apparatus/types.ts';
import { findClaim, firstPassOf } from '../claims.ts';
import { matchForeseen, matchPlanGlobs } from '../plan-globs.ts';
import { hiddenFiles } from '../runs.ts';
import { type CommitChange, changeBetween } from '../trees.ts';
import type { EarlierChange, ProofContext } from '../types.ts';
import { apparatusAt, belongsToTests } from './apparatus-at.ts';
import { readTestEdits } from './test-edits.ts';

/** A claim's apparatus as it was approved, ready to lay over a commit. */
export interface Seal {
  apparatus: Apparatus;
  /** From the baseline to the commit. */
  change: CommitChange;
  overlay: LaidFile[];
  /** The files of the check that workers wrote. */
  own: string[];
  /** The change with which the claim first passed, and which sealed those files. */
  landed?: EarlierChange;
}

const GAUGE = /(^|[/_-])(cov|coverage|mutants?|mutat(e|ions?))([-_](check|floor|gate))?\.\w+$/;

export const holdsRecipes = (path: string): boolean => /(^|\/)(package\.json|(gnu)?makefile|\.?justfile)$/i.test(path);

const everyCommandOf = ({ check }: Claim) => [commandOf(check) ?? 'true', check.quick ?? []].flat().join('\n');

/** The files with a measuring script or target that the command calls, and that at approval was missing or a placeholder. */
function findOwnRecipes(approved: Apparatus, now: Apparatus): string[] {
  const isPlaceholder = (file: string) =>
    approved.followed.leaves.every(
      ({ argv, via }) => !via.some((step) => step.file === file) || /^(echo|exit|false)$/.test(argv[0] ?? ''),
    );
  const isOwn = ([file, names]: [string, string[]]) => names.length > 0 && isPlaceholder(file);
  return Object.entries(now.recipes)
    .filter(isOwn)
    .map(([file]) => file);
}

async function findOwn(
  ctx: ProofContext,
  claim: Claim,
  approved: Apparatus,
  change: CommitChange,
  recipes: string[],
): Promise<string[]> {
  const { before, after, changed } = change;
  if (claim.check.kind === 'metric' && !before.files.some(isCode))
    return [...recipes, ...changed.filter((path) => kindOf(approved, path))];

  const hidden = hiddenFiles(ctx, claim.check).map(({ path }) => path);
  const { tests, support } = await findOwnTests(approved, change);
  const visible = tests.filter((path) => !hidden.includes(path));
  if (visible.length === 0) return recipes;
  // A project's first tests bring their runner's settings with them.
  const settings = before.files.some(isTestFile)
    ? []
    : changed.filter((path) => kindOf(approved, path) === 'partial' && !isRust(path) && after.has(path));
  return [...visible, ...support, ...settings, ...recipes];
}

/**
 * Go, Rust and pytest load every test to run the few that a filter picks, so an old one that a planned change breaks would stop
 * them all. Such a file stays as it is, if it holds none of those few; or, as Rust source, holds them unchanged.
 */
async function findBystanders(ctx: ProofContext, { followed }: Apparatus, change: CommitChange): Promise<string[]> {
  if (followed.selectors.length === 0) return [];
  const isForeseen = matchForeseen(ctx);
  const edits = await readTestEdits({ ...change, changed: change.changed.filter(isForeseen) });
  return edits.flatMap(({ file, before, after }) => {
    const [old, now] = [before, after].map((tests) =>
      tests
        ?.filter(({ name }) => selects(followed.selectors, `${file} ${name}`))
        .map(({ fingerprint }) => fingerprint)
        .join(),
    );
    return old === now && (old === '' || isRust(file)) ? file : [];
  });
}

/** `mayEdit` picks further tests that the worker was asked to rewrite. */
export async function sealFor(
  ctx: ProofContext,
  earlier: EarlierChange[],
  claim: Claim,
  commit: Sha,
  mayEdit?: (path: string) => boolean,
): Promise<Seal> {
  const { repo } = ctx.workspace;
  const command = everyCommandOf(claim);
  const [change, approved] = await Promise.all([
    changeBetween(repo, ctx.baseline, commit),
    apparatusAt(ctx, claim, ctx.baseline, command),
  ]);
  const first = firstPassOf({ earlier }, claim);
  const sealed = first && findClaim(first.proof.claims, claim)?.ownTests;
  const landed = sealed && first;

  const written = change.changed.some(holdsRecipes)
    ? await apparatusAt(ctx, claim, landed?.commit ?? commit, command)
    : approved;
  const recipes = findOwnRecipes(approved, written).filter((file) => change.changed.includes(file));
  const apparatus = recipes.length > 0 ? written : approved;
  const isTest = (path: string) => isRust(path) || belongsToTests(apparatus, path);
  const isDeclared = matchPlanGlobs(ctx, apparatus.globs);
  // What measures the tests is not one of them, wherever it lies.
  const isGauge = (path: string) =>
    change.before.has(path) &&
    ((isDeclared(path) && !isTestPath(path) && !isRust(path)) ||
      (apparatus.scripts.includes(path) && GAUGE.test(path)));
  const rewritten = change.changed.filter((path) => mayEdit?.(path) && isTest(path));
  const own =
    sealed ??
    (change.changed.length > 0
      ? [...new Set([...(await findOwn(ctx, claim, apparatus, change, recipes)), ...rewritten])].filter(
          (path) => !isGauge(path),
        )
      : []);

  // What a worker's own script or target runs was never approved, so only what stood at approval can be put back.
  const added = recipes.length > 0 ? change.changed.filter((path) => !change.before.has(path)) : [];
  const keep = [...own, ...added, ...(await findBystanders(ctx, apparatus, change))];
  const asApproved = change.changed.some((path) => kindOf(apparatus, path))
    ? await restoreApparatus(apparatus, change, keep)
    : [];
  if (!landed || own.length === 0) return { apparatus, change, overlay: asApproved, own, landed };

  const since = await changeBetween(repo, landed.commit, commit);
  const bystanders = await findBystanders(ctx, apparatus, since);
  const isSealed = (path: string) => own.includes(path) || (added.includes(path) && !isTest(path));
  const changed = since.changed.filter((path) => isSealed(path) && !bystanders.includes(path));
  const asLanded =
    changed.length > 0
      ? await restoreApparatus(await apparatusAt(ctx, claim, landed.commit, command), { ...since, changed })
      : [];
  return { apparatus, change, overlay: mergeLayers(asApproved, asLanded), own, landed };
}
