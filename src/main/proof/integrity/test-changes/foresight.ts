import type { Task } from '../../../../shared/plan.ts';
import type { Sha } from '../../../../shared/project.ts';
import { type Occasion, taskOf } from '../../occasion.ts';
import { matchForeseen } from '../../plan-globs.ts';
import { treeAt } from '../../trees.ts';
import type { EarlierChange } from '../../types.ts';
import { belongsToTests } from '../apparatus-at.ts';
import { lastSegment, statusIn } from '../inventory.ts';
import type { Versions } from './compare.ts';
import { type Replay, replayWithout } from './replay.ts';
import type { TestChangeFacts } from './table.ts';

/** The changes that lie between a commit and the one under check, oldest first. */
export const changesSince = ({ earlier }: Occasion, from: Sha): EarlierChange[] =>
  earlier.slice(earlier.findIndex(({ commit }) => commit === from) + 1);

/** The tasks whose `changes_tests` is in force: the one under check, and those since `from` that made use of theirs. */
function permittedTasks(occasion: Occasion, from: Sha): Task[] {
  const { ctx } = occasion;
  const usedTheirs = ({ task, proof }: EarlierChange) =>
    ctx.plan.criteria.some(({ id, check }) => 'repeat' in check && task.proves.includes(id)) ||
    proof.testChanges.some(
      ({ excuse, file }) =>
        excuse === 'planned' ||
        (file && ctx.plan.tasks.some(({ id }) => id === task.id) && matchForeseen(ctx, [task])(file)),
    );
  const landed = changesSince(occasion, from).filter(usedTheirs);
  return [...landed.map(({ task }) => task), ...[taskOf(occasion) ?? []].flat()];
}

export const matchPermitted = (occasion: Occasion, from: Sha): ((path: string) => boolean) =>
  matchForeseen(occasion.ctx, permittedTasks(occasion, from));

/** Whether `changes_tests` covers a test: by its name, by its file, or by the changed files that make it pass again. */
export async function findForeseen(occasion: Occasion, replay: Replay, tests: Versions[]) {
  const covers = matchPermitted(occasion, replay.from);
  const entries = permittedTasks(occasion, replay.from).flatMap(({ changes_tests }) => changes_tests);
  const isCovered = ({ result: { name }, file, causes }: Versions) =>
    (file !== undefined && covers(file)) ||
    [name, lastSegment(name)].some((entry) => entries.includes(entry)) ||
    causes.every(covers);
  const isInDoubt = tests.some((test) => !isCovered(test) && test.causes.some(covers));
  const withCovered = isInDoubt ? await replayWithout(occasion, replay, covers) : undefined;
  return (test: Versions): boolean =>
    isCovered(test) || (withCovered !== undefined && statusIn(withCovered, test.result) === 'passed');
}

/** Whether a test was there at approval, or this run added it, and if so whether it proves a criterion. */
export async function findOrigins({ ctx, runner, earlier }: Occasion, { from, spec, apparatus, change }: Replay) {
  if (from === ctx.baseline) return (): TestChangeFacts['origin'] => 'project';
  const [baseline, atApproval] = await Promise.all([
    treeAt(ctx.workspace.repo, ctx.baseline),
    runner.reference({ ...spec, overlay: [], commit: ctx.baseline }),
  ]);
  const proving = earlier.flatMap(({ proof }) => proof.claims.flatMap(({ ownTests = [] }) => ownTests));
  const isAdded = (path: string) => !baseline.has(path) && change.before.has(path);

  return ({ result, file, causes }: Partial<Versions> & { causes: string[] }): TestChangeFacts['origin'] => {
    const isNew = result
      ? statusIn(atApproval, result) === undefined && (atApproval.results?.broken.length ? isAdded(file ?? '') : true)
      : causes.every((path) => isAdded(path) && (belongsToTests(apparatus, path) || proving.includes(path)));
    if (!isNew) return 'project';
    return (file ? [file] : causes).some((path) => proving.includes(path)) ? 'criterion' : 'run';
  };
}
