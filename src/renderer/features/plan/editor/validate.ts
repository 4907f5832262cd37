import { type Plan, planSchema } from '../../../../shared/plan.ts';
import { planProblems } from '../../../../shared/planning/problems.ts';
import { fieldMessages, type Problem } from '../../../ui/form/form.ts';

/** A new step starts blank, and a blank text would match every page. Only what is typed may be empty. */
function blankSteps(plan: Plan): Problem[] {
  return (['gates', 'criteria'] as const).flatMap((list) =>
    plan[list].flatMap(({ check }, index) =>
      (check?.kind === 'browser' ? check.steps : []).flatMap((step, number) =>
        Object.entries(step)
          .filter(([key, value]) => value === '' && key !== 'type')
          .map(([key]) => ({ path: [list, index, 'check', 'steps', number, key], message: 'Fill this in' })),
      ),
    ),
  );
}

export function validatePlan(value: unknown): { plan?: Plan; problems: Problem[] } {
  const { data, error } = planSchema.safeParse(value, { error: fieldMessages });
  const problems = data ? [...blankSteps(data), ...planProblems(data)] : error.issues;
  return { plan: problems.length ? undefined : data, problems };
}

/** After a task or a criterion is removed, nothing may still point at it. */
export function withoutDanglingIds(plan: Plan): Plan {
  const among = (entries: { id: string }[]) => {
    const ids = new Set(entries.map(({ id }) => id));
    return (id: string) => ids.has(id);
  };
  const [isTask, isCriterion] = [among(plan.tasks), among(plan.criteria)];
  const tasks = plan.tasks.map((task) => ({
    ...task,
    needs: task.needs.filter(isTask),
    proves: task.proves.filter(isCriterion),
  }));
  return { ...plan, tasks };
}

/** Says where a fault lies by the entry's id, since its row may be closed. */
export function describeFault(plan: Plan, { path: [list, index, ...rest], message }: Problem): string {
  const isEntry = (list === 'tasks' || list === 'criteria' || list === 'gates') && typeof index === 'number';
  const id = isEntry ? plan[list][index]?.id : undefined;
  if (id && message.includes(id)) return message;
  const field = [index, ...rest].findLast((key) => typeof key === 'string');
  return `${[id ?? list, field].filter(Boolean).join(', ')}: ${message}`;
}
