import type { Plan } from '../../../../shared/plan.ts';
import { type Path, withValue } from '../../../ui/form/form.ts';

/** What became of each id, after one entry was renamed, added or removed. */
function successors(before: { id: string }[], after: { id: string }[]) {
  const isRenaming = before.length === after.length;
  const ids = new Map(after.map(({ id }, index) => [(isRenaming && before[index]?.id) || id, id]));
  return (id: string) => ids.get(id) ?? [];
}

/** The plan with one place set. What points at a task or a criterion follows its new id, or goes when it goes. */
export function editPlan(before: Plan, path: Path, value: unknown): Plan {
  const plan = withValue(before, path, value);
  const [taskAfter, criterionAfter] = [
    successors(before.tasks, plan.tasks),
    successors(before.criteria, plan.criteria),
  ];
  const tasks = plan.tasks.map((task) => ({
    ...task,
    needs: task.needs.flatMap(taskAfter),
    proves: task.proves.flatMap(criterionAfter),
  }));
  return { ...plan, tasks };
}
