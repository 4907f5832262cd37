import { createMemory } from '../../../shared/cached.ts';
import { commandOf, isMeasured } from '../../../shared/checks.ts';
import type { Claim } from '../../../shared/plan.ts';
import type { Sha } from '../../../shared/project.ts';
import { resolvePath } from '../../languages/common/sources.ts';
import { MANIFEST } from '../../workspace/checkout/manifests.ts';
import { kindOf } from '../apparatus/classify.ts';
import { findApparatus } from '../apparatus/find.ts';
import { holdsTests, isCode } from '../apparatus/test-paths.ts';
import type { Apparatus, CheckPurpose } from '../apparatus/types.ts';
import { type CommandResult, hiddenFiles } from '../runs.ts';
import { hasInlineTests } from '../source/inline-tests.ts';
import { type CommitChange, type CommitTree, readTexts, treeAt } from '../trees.ts';
import type { ProofContext } from '../types.ts';
import { testsOf } from './inventory.ts';

const found = createMemory<CommitTree, string, Promise<Apparatus>>();

/** What a browser check serves or a judge is shown is the product, so such a gate is treated like a criterion. */
const roleOf = ({ of, check }: Claim): CheckPurpose =>
  isMeasured(check) ? 'metric' : check.kind === 'command' ? of : 'criterion';

/** Tests with their helpers and data, as against settings and scripts. */
export function belongsToTests(apparatus: Apparatus, path: string): boolean {
  const kind = kindOf(apparatus, path);
  return kind === 'test' || kind === 'support';
}

/** The apparatus of a gate or criterion on a commit: the files that decide whether it passes. */
export async function apparatusAt(
  ctx: ProofContext,
  claim: Claim,
  commit: Sha,
  command = commandOf(claim.check) ?? 'true',
): Promise<Apparatus> {
  const { repo } = ctx.workspace;
  const tree = await treeAt(repo, commit);
  const hidden = hiddenFiles(ctx, claim.check).map(({ path, content }) => ({ path, text: String(content) }));
  const check = {
    command,
    role: roleOf(claim),
    subfolder: repo.project.subfolder,
    globs: claim.check.apparatus,
    hidden,
  };
  return found(tree, JSON.stringify(check), () => findApparatus(tree, check));
}

const withTests = (apparatus: Apparatus, paths: string[]): Apparatus =>
  paths.length > 0 ? { ...apparatus, tests: [...apparatus.tests, ...paths] } : apparatus;

function unclaimedIn(apparatus: Apparatus, { changed }: CommitChange, files: (string | undefined)[]): string[] {
  const paths = new Set(files.map((file) => file && resolvePath(apparatus.subfolder, file)));
  return changed.filter((path) => paths.has(path) && !kindOf(apparatus, path));
}

/** Adds changed files in which a run reported tests, whatever their names. */
export async function withReportedFiles(
  apparatus: Apparatus,
  change: CommitChange,
  run?: CommandResult,
): Promise<Apparatus> {
  const paths = unclaimedIn(
    apparatus,
    change,
    testsOf(run).map(({ file }) => file),
  );
  const texts = [...(await readTexts(change.before, paths)), ...(await readTexts(change.after, paths))];
  const holdsOnlyTests = (path: string) => {
    const versions = texts.filter(([file]) => file === path).map(([, text]) => text);
    return versions.some(holdsTests) && !versions.some((text) => hasInlineTests(path, text));
  };
  return withTests(apparatus, paths.filter(holdsOnlyTests));
}

/** Adds data files that the tests opened and the product did not, such as recorded outputs. */
export const withOpenedFiles = (apparatus: Apparatus, change: CommitChange, run?: CommandResult): Apparatus =>
  withTests(
    apparatus,
    unclaimedIn(apparatus, change, run?.results?.opened ?? []).filter((path) => !isCode(path) && !MANIFEST.test(path)),
  );
