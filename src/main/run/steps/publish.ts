import { Refusal } from '../../../shared/refusal.ts';
import { publishBranch } from '../../workspace/deliver.ts';
import type { StepContext } from '../context.ts';

/** Brings the user's branch up to the head. The work is safe without that, so a refusal stops nothing else. */
export async function publish({ state, workspace, account }: StepContext): Promise<void> {
  const { id, head, published } = state;
  try {
    await publishBranch(workspace.repo, id, head, published);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return account({ type: 'publishing-failed', head, problem: error.message });
  }
  account({ type: 'branch-published', head });
}
