import { homedir } from 'node:os';
import { dirname, isAbsolute } from 'node:path';
import { type Access, mergeAccess } from '../../shared/access.ts';
import { planFileOf } from '../../shared/lineage/select.ts';
import type { RunState } from '../../shared/state/types.ts';
import { readConfig } from '../store/config.ts';
import type { RunLog } from '../store/run-log.ts';
import { openWorkspace } from '../workspace/open.ts';
import { realPaths } from '../workspace/sandbox/file-access.ts';
import type { Repo, Workspace } from '../workspace/types.ts';

/** It needs the files beside it, and on macOS the rest of its app. */
function filesOfBrowser(program = ''): string[] {
  const [folder] = isAbsolute(program) ? realPaths([program]).map(dirname) : [];
  return folder && folder !== homedir() ? [folder.replace(/\/MacOS$/, '')] : [];
}

export const sandboxOf = ({ cast }: RunState): Access | undefined => (cast?.sandboxed ? { ...cast.access } : undefined);

/** Only the run's owner may call it. */
export function openRunWorkspace({ store, state }: RunLog, repo: Repo, sandboxed: boolean): Promise<Workspace> {
  // The workspace hides the run's own records; only the run knows of its plan file, which may hold hidden checks.
  const planFile = planFileOf(state);
  const { sandbox, access, browser } = readConfig(store.home);
  // Codex reads by shell commands, so its readers are confined even where `command` workers and their checks are not.
  const castings = Object.values(state.cast?.roles ?? {}).flatMap((casting) => [casting, casting.fallback]);
  return openWorkspace({
    ...{ home: store.home, run: state.id, repo, sandboxed },
    // A follow-up's own baseline is an agent's work, which must not start services or open the network.
    baseline: state.lineage?.base,
    confinesReaders: sandbox && castings.some((casting) => casting?.kind === 'codex'),
    access: mergeAccess(access, { paths: filesOfBrowser(browser) }),
    denyRead: planFile ? [planFile] : [],
  });
}
