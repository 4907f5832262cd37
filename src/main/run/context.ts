import type { Config } from '../../shared/config.ts';
import type { Plan } from '../../shared/plan.ts';
import type { RunState } from '../../shared/state/types.ts';
import type { Ask } from '../agents/types.ts';
import type { ProofContext } from '../proof/types.ts';
import type { Workspace } from '../workspace/types.ts';
import type { StepHandle } from './runner.ts';

/** What a step has to work with. A step may be cut off anywhere and started again, so it must be safe to repeat. */
export interface StepContext extends StepHandle {
  home: string;
  config: Config;
  /** Always the latest. */
  readonly state: RunState;
  workspace: Workspace;
  /** Keys are unique in the run. The session is booked to the step's task, if it has one. */
  ask: Ask;
  /** Sets the workspace's recipe from `plan`. `scope` goes before the key of each question that the proof asks. */
  proof(plan: Plan, scope: string): ProofContext;
}
