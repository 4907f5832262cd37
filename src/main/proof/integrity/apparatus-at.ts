import { commandOf } from '../../../shared/checks.ts';
import type { Claim } from '../../../shared/plan.ts';
import type { Sha } from '../../../shared/project.ts';
import { kindOf } from '../apparatus/classify.ts';
import { findApparatus } from '../apparatus/find.ts';
import type { Apparatus, Role } from '../apparatus/types.ts';
import { hiddenFiles } from '../runs.ts';
import { type CommitTree, treeAt } from '../trees.ts';
import type { ProofContext } from '../types.ts';

const found = new WeakMap<CommitTree, Map<string, Promise<Apparatus>>>();

/** What a walkthrough serves or a judge is shown is the product, also in a gate. */
const roleOf = ({ of, check }: Claim): Role =>
  check.kind === 'metric' ? 'metric' : check.kind === 'command' ? of : 'criterion';

/** Tests with their helpers and data, as against settings and scripts. */
export function belongsToTests(apparatus: Apparatus, path: string): boolean {
  const kind = kindOf(apparatus, path);
  return kind === 'test' || kind === 'support';
}

/** What measures for a claim on a commit. */
export async function apparatusAt(
  ctx: ProofContext,
  claim: Claim,
  commit: Sha,
  command = commandOf(claim.check) ?? 'true',
): Promise<Apparatus> {
  const { repo } = ctx.workspace;
  const tree = await treeAt(repo, commit);
  const memory = found.get(tree) ?? new Map();
  found.set(tree, memory);
  const hidden = hiddenFiles(ctx, claim.check).map(({ path, content }) => ({ path, text: String(content) }));
  const check = {
    command,
    role: roleOf(claim),
    subfolder: repo.project.subfolder,
    globs: claim.check.apparatus,
    hidden,
  };
  const key = JSON.stringify(check);
  const apparatus = memory.get(key) ?? findApparatus(tree, check);
  memory.set(key, apparatus);
  return apparatus;
}
