import type { Task } from '../../shared/plan.ts';
import { matchGlobsIn } from './apparatus/globs.ts';
import type { ProofContext } from './types.ts';

export const matchPlanGlobs = ({ workspace }: ProofContext, globs: string[]): ((path: string) => boolean) =>
  matchGlobsIn(workspace.repo.project.subfolder, globs);

/** Lists of globs are not joined, since an exception in one says nothing about another. */
export function matchAnyOf(ctx: ProofContext, lists: string[][]): (path: string) => boolean {
  const matchers = lists.map((globs) => matchPlanGlobs(ctx, globs));
  return (path) => matchers.some((matches) => matches(path));
}

/** What any of the tasks may change under `changes_tests`. */
export const matchForeseen = (ctx: ProofContext, tasks: Task[] = ctx.plan.tasks): ((path: string) => boolean) =>
  matchAnyOf(
    ctx,
    tasks.map(({ changes_tests }) => changes_tests),
  );
