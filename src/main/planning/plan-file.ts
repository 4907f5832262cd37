import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Document, visit } from 'yaml';
import { type Plan, planSchema } from '../../shared/plan.ts';
import { type PlanProblem, planProblems } from '../../shared/planning/problems.ts';
import { parseYamlWith } from '../text/yaml.ts';
import { readInput, readNamedText } from './inputs.ts';

/** Ids and the words of browser steps, where people leave numbers unquoted. */
const TEXT_KEYS = ['id', 'needs', 'proves', 'click', 'type', 'into', 'choose', 'in', 'press', 'see', 'not_see'];

export const readPlanFile = (path: string): Plan => parsePlan(readNamedText(path, 'plan file'), path, dirname(path));

/** `folder` is where the `from` of an input starts. */
export function parsePlan(text: string, fileName: string, folder?: string): Plan {
  const problemsOf = (plan: Plan) => [...planProblems(plan), ...missingInputs(plan, folder)];
  const plan = parseYamlWith(planSchema, text, fileName, problemsOf, TEXT_KEYS);
  const inputs = plan.inputs.map((input) =>
    input.from && folder ? readInput(input.path, resolve(folder, input.from)) : input,
  );
  return { ...plan, inputs };
}

function missingInputs({ inputs }: Plan, folder: string | undefined): PlanProblem[] {
  return inputs.flatMap(({ from }, index) => {
    if (!from || (folder && existsSync(resolve(folder, from)))) return [];
    const message = folder
      ? `there is no file ${resolve(folder, from)}`
      : '"from" works only in a plan file; give the "text" instead';
    return [{ path: ['inputs', index, 'from'], message }];
  });
}

const withoutDefaults = (entry: object) =>
  Object.fromEntries(
    Object.entries(entry).filter(
      ([key, value]) => key === 'files' || !(value === false || (Array.isArray(value) && value.length === 0)),
    ),
  );

export function planToYaml(plan: Plan): string {
  // Parsing puts the keys into the schema's order.
  const ordered = planSchema.safeParse(plan).data ?? plan;
  const document = new Document(withoutDefaults({ ...ordered, tasks: ordered.tasks.map(withoutDefaults) }), {
    aliasDuplicateObjects: false,
  });
  visit(document, {
    Seq(_, list) {
      const items: unknown[] = list.toJSON();
      list.flow = items.every((item) => typeof item === 'string') && items.join().length < 80;
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
