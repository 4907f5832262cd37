import type { Plan } from '../../../shared/plan.ts';
import type { Draft } from '../../../shared/planning/state.ts';

export type PlanningStep = { key: string } & (
  | { kind: 'recon' | 'import' | 'scout' | 'quick-plan' }
  | { kind: 'try-gates'; plan: Plan }
  | { kind: 'plan'; repair: boolean }
  | { kind: 'critique' | 'examine' | 'preflight'; draft: Draft }
);
