import { messageOf, Refusal } from '../../shared/refusal.ts';
import type { RunState } from '../../shared/state/types.ts';
import { keepProjection } from '../report/files/projection.ts';
import { readConfig } from '../store/config.ts';
import { takeOwnership } from '../store/owner-lock.ts';
import type { RunLog } from '../store/run-log.ts';
import { discardCheckouts } from '../workspace/checkout/discard.ts';
import { findStrayMoves } from '../workspace/git/stray-moves.ts';
import { openRepo } from '../workspace/repo.ts';
import type { Repo, Workspace } from '../workspace/types.ts';
import { assignAgents } from './assign-agents.ts';
import { keepAuditingEarly } from './early-audit.ts';
import { requireNotOvertaken } from './lineage/latest.ts';
import { keepNotifying } from './notify.ts';
import { openRunWorkspace } from './open-workspace.ts';
import { next } from './rules/next.ts';
import { type RunEnd, runSteps } from './runner.ts';
import { recoverSessions } from './sessions/recover.ts';
import { stepContexts } from './step-context.ts';
import { perform } from './steps/perform.ts';
import { warmUp, warmUpAudit } from './warm-up.ts';

const hasWork = (state: RunState) => next(state, Date.now()).length > 0;
const isCutShort = ({ driven, pause, refusal }: RunState) => Boolean(driven || pause || refusal);

/**
 * Runs until the run ends or needs a person. Starting, resuming and recovering from a crash all use this. Returns
 * false, having done nothing, if another process is driving the run.
 */
export async function driveRun(log: RunLog): Promise<boolean> {
  log.catchUp();
  if (!isCutShort(log.state) && !log.state.unpublished && !hasWork(log.state)) return true;
  requireNotOvertaken(log);
  await using _ = keepNotifying(log);
  do {
    if (!(await driveOnce(log))) return false;
    // A request that arrived just before the lock was released would otherwise never be carried out.
    log.catchUp();
  } while (!isCutShort(log.state) && hasWork(log.state));
  return true;
}

async function driveOnce(log: RunLog): Promise<boolean> {
  using ownership = takeOwnership(log.store.home, log.state.id);
  if (!ownership) return false;
  log.catchUp();
  using _projection = keepProjection(log);
  const { busyMs, ...end } = await driveOwned(log).catch((error) => endAfterError(log.state, error));
  log.transact(() => [end], busyMs);
  return true;
}

async function driveOwned(log: RunLog): Promise<RunEnd> {
  const { home } = log.store;
  const { id: run, project } = log.state;
  const config = readConfig(home);
  const [cast, repo] = await Promise.all([assignAgents(config, log.state), openRepo(home, project)]);
  log.append({ type: 'run-started', cast });

  const end = await runInWorkspace(repo);
  // After an error, an open session may have unsaved work in its checkout, which the next resume commits.
  if (log.state.sessions.every(({ outcome }) => outcome)) await discardCheckouts(home, run);
  return end;

  async function runInWorkspace(repo: Repo): Promise<RunEnd> {
    await using workspace = await openRunWorkspace(log, repo, cast.sandboxed);
    if (log.state.sealed) workspace.setRecipe(log.state.sealed.plan);
    await recoverSessions(log, workspace);

    await using _ = keepAuditingEarly(log, workspace);
    const contextFor = stepContexts(log, config, workspace);
    const unfollow = log.follow((events) => {
      const { sealed } = log.state;
      if (sealed && events.some(({ type }) => type === 'plan-approved' || type === 'plan-amended'))
        workspace.setRecipe(sealed.plan);
      if (events.some((event) => event.type === 'session-started' && event.role === 'worker'))
        warmUp(log.state, workspace);
      // Whatever fails here fails again in the audit, which reports it.
      if (events.some(({ type }) => type === 'change-passed')) warmUpAudit(log.state, workspace).catch(() => {});
    });
    const end = await runSteps(log, (step, handle) => perform(contextFor(step, handle), step)).finally(unfollow);
    await noticeStrayMoves(log, workspace);
    return end;
  }
}

async function noticeStrayMoves(log: RunLog, { redact }: Workspace): Promise<void> {
  const { id, project, sessions, strayMoves } = log.state;
  const found = sessions.length ? await findStrayMoves(project, id) : [];
  const moves = found.map(redact).filter((move) => !strayMoves.includes(move));
  if (moves.length) log.append({ type: 'strayed', moves });
}

/** Before the plan is approved, an error that the user can mend refuses the run. Any other error pauses it. */
function endAfterError(state: RunState, error: unknown): RunEnd {
  const message = messageOf(error);
  if (error instanceof Refusal) {
    const outcome = state.sealed ? { pause: { cause: 'error' as const, message } } : { refusal: message };
    return { type: 'run-rested', ...outcome, problem: error.details };
  }
  const stack = process.env.GOALPOST_DEBUG && error instanceof Error ? error.stack : undefined;
  return { type: 'run-rested', pause: { cause: 'error', message: stack ?? message } };
}
