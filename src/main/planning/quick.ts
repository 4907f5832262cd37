import type { Preflight } from '../../shared/evidence.ts';
import { type Plan, planSchema } from '../../shared/plan.ts';
import { proposeRecipe } from '../../shared/planning/gates.ts';
import type { Recon } from '../../shared/planning/recon.ts';
import type { Revised } from './hidden.ts';

export const titleOf = (text: string): string => {
  const [line = ''] = text.trim().split('\n');
  return line.length > 80 ? `${line.slice(0, 79).replace(/\s+\S*$/, '')}…` : line;
};

export function quickPlan(goal: string, until: string, recon: Recon): Plan {
  return planSchema.parse({
    version: 1,
    goal,
    ...proposeRecipe(recon),
    criteria: [{ id: 'until', statement: `\`${until.trim()}\` passes`, check: { kind: 'command', run: until } }],
    tasks: [{ id: 'T1', title: titleOf(goal), brief: goal, files: ['**'], proves: ['until'] }],
  });
}

/**
 * A red gate that names no test would bind at the audit. Nobody chose these gates, so an old lint or build failure must
 * not become part of the goal. Test gates stay whatever their state.
 */
export function dropRedGuesses(plan: Plan, { claims }: Preflight, { commands }: Recon): Revised {
  const red = plan.gates.filter(
    (gate) =>
      commands.some(({ run, purpose }) => run === gate.run && purpose !== 'test') &&
      claims.some(({ of, id, state }) => of === 'gate' && id === gate.id && state === 'red'),
  );
  return {
    plan: { ...plan, gates: plan.gates.filter((gate) => !red.includes(gate)) },
    warnings: red.map(({ run }) => `\`${run}\` fails already, so it is not a gate of this run.`),
  };
}
