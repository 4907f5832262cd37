import type { Preflight } from '../../../shared/evidence.ts';
import type { Claim, Plan } from '../../../shared/plan.ts';
import { editPlan } from './editor/edit-plan.ts';

/** The one-press answer to a gate that fails before any work, or to a criterion that already holds. */
export function remedyFor(
  plan: Plan,
  { of, id, statement, check, subject }: Claim,
  tried?: Preflight['claims'][number],
) {
  const without = (entries: { id: string }[]) => entries.filter((entry) => entry.id !== id);
  if (of === 'gate') {
    return tried?.state === 'red' && { label: 'Drop the gate', plan: editPlan(plan, ['gates'], without(plan.gates)) };
  }
  if (subject === 'new-tests') return false;
  if (tried?.state !== 'green' || plan.criteria.length === 1 || plan.gates.some((gate) => gate.id === id)) return false;
  const gates = [...plan.gates, { id, statement, check }];
  return { label: 'Make it a gate', plan: editPlan({ ...plan, gates }, ['criteria'], without(plan.criteria)) };
}
