import { attemptOf, taskOf } from '../../../shared/state/select.ts';
import type { RunState, TaskState } from '../../../shared/state/types.ts';
import { record, type Step } from './step.ts';
import { checkStep } from './task.ts';

const checkedAt = (task: TaskState) => attemptOf(task)?.checkedAt ?? 0;
/** An order that the end of a review does not change. */
const byChecks = (a: TaskState, b: TaskState) =>
  checkedAt(a) - checkedAt(b) || a.definition.id.localeCompare(b.definition.id);

/**
 * Reviewed tasks form a train: each is rebased onto the one before it, and all are checked side by side. Only the first
 * can land or be sent back, so nothing is blamed on a merge with work that never lands.
 *
 * `inReview` joins the end of the train, so that the last tasks of a run find their merged trees checked already.
 */
export function landingSteps(state: RunState, reviewed: TaskState[], inReview: TaskState[]): Step[] {
  const steps: Step[] = [];
  const ahead: string[] = [];
  const left = new Set([...reviewed.toSorted(byChecks), ...inReview.toSorted(byChecks)]);
  let tip = state.head;

  const isUnder = (id: string) => ahead.includes(id);
  const isNext = ({ definition }: TaskState) =>
    definition.needs.every((id) => {
      const { phase, definition: need, checkpointPassed } = taskOf(state, id);
      return (phase === 'done' || isUnder(id)) && (!need.checkpoint || checkpointPassed);
    });

  while (ahead.length <= state.options.parallel) {
    const task = left.values().find(isNext);
    if (!task?.candidate) break;
    left.delete(task);
    const { candidate, definition } = task;
    const { id } = definition;
    const isFirst = tip === state.head && task.phase === 'landing';

    if (candidate.conflictsWith === tip) {
      if (isFirst) return [record({ type: 'change-sent-back', task: id, reason: 'conflict' })];
      continue;
    }
    if (candidate.base !== tip) {
      steps.push({ kind: 'rebase', task: id, onto: tip, key: `rebase ${id} ${candidate.commit} ${tip}` });
      break;
    }

    const { covers, proof } = candidate;
    const mustCover = [...state.landed.slice(task.landedBefore), ...ahead];
    if (!covers || !proof || !mustCover.every((other) => covers.includes(other))) {
      steps.push(checkStep(state, id, candidate, [...ahead]));
    } else if (proof.failures.length) {
      if (isFirst) return [record({ type: 'change-sent-back', task: id, reason: 'retry' })];
      continue;
    } else if (isFirst) return [record({ type: 'task-landed', task: id, commit: candidate.commit })];

    ahead.push(id);
    tip = candidate.commit;
  }
  return steps;
}
