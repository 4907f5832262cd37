import type { RunEvent } from '../../../shared/events.ts';
import type { SessionOutcome } from '../../../shared/session.ts';
import type { Session } from '../../../shared/state/types.ts';
import { recoverSession } from '../../agents/recover.ts';
import { runPaths } from '../../store/paths.ts';
import type { RunLog } from '../../store/run-log.ts';
import type { Workspace } from '../../workspace/types.ts';
import { notesPath, tidyNotes } from '../notes.ts';
import { keepWork } from '../steps/keep-work.ts';

/** Closes the sessions that a dead owner left open, keeping the answers that they gave and the work that they did. */
export async function recoverSessions(log: RunLog, workspace: Workspace): Promise<void> {
  for (const session of log.state.sessions.filter(({ outcome }) => !outcome)) {
    log.append(...(await recover(log, workspace, session)));
  }
}

async function recover({ store, state }: RunLog, workspace: Workspace, session: Session): Promise<RunEvent[]> {
  const { id, role, casting, checkout } = session;
  const dir = runPaths(store.home, state.id).session(id);
  const cancelled: SessionOutcome = { end: 'cancelled' };
  const outcome = (await recoverSession({ dir, role, casting, redact: workspace.redact })) ?? cancelled;
  if (role !== 'worker') return [{ type: 'session-ended', session: id, outcome }];

  const task = state.tasks.get(session.task ?? '');
  if (task) tidyNotes(notesPath(store.home, state.id, task.definition.id), workspace.redact);
  const snapshot = task && (await workspace.salvage(checkout));
  if (!snapshot) return [{ type: 'session-ended', session: id, outcome: { ...cancelled, usage: outcome.usage } }];
  return [
    { type: 'session-ended', session: id, outcome },
    await keepWork(workspace.repo, state, task, snapshot, outcome as SessionOutcome<'worker'>),
  ];
}
