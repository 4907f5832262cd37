import { planFileOf } from '../../shared/lineage/select.ts';
import type { RunLog } from '../store/run-log.ts';
import { openWorkspace } from '../workspace/open.ts';
import type { Repo, Workspace } from '../workspace/types.ts';

/** Only the run's owner may call it. */
export function openRunWorkspace({ store, state }: RunLog, repo: Repo, sandboxed: boolean): Promise<Workspace> {
  // The workspace hides the run's own records; only the run knows of its plan file, which may hold hidden checks.
  const planFile = planFileOf(state);
  return openWorkspace({ home: store.home, run: state.id, repo, sandboxed, denyRead: planFile ? [planFile] : [] });
}
