import { useState } from 'react';
import type { Plan } from '../../../../shared/plan.ts';

export interface Edit {
  /** The hash of the plan that it began from. */
  from: string;
  plan: Plan;
  /** Set while the YAML is what is being edited. */
  yaml?: string;
}

const edits = new Map<string, Edit | undefined>();

/** A run's unsaved edit, which outlasts a look at another screen. */
export function useEdit(run: string) {
  const [edit, show] = useState(edits.get(run));
  const set = (next: Edit | undefined) => {
    edits.set(run, next);
    show(next);
  };
  return [edit, set] as const;
}
