import type { Plan } from '../../../../shared/plan.ts';
import { useDraft } from '../../../api/use-draft.ts';

export interface Edit {
  /** The hash of the plan that it began from. */
  from: string;
  plan: Plan;
  /** Set while the YAML is what is being edited. */
  yaml?: string;
}

export const useEdit = (run: string) => useDraft<Edit>('plan', run);
