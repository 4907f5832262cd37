import type { Plan } from '../../../../shared/plan.ts';
import { useDraft } from '../../../ui/use-draft.ts';

export interface Edit {
  /** The hash of the plan that it began from. */
  from: string;
  plan: Plan;
  /** Set while the YAML is what is being edited. */
  yaml?: string;
}

const edits = new Map<string, Edit | undefined>();

export const useEdit = (run: string) => useDraft(edits, run);
