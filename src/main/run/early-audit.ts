import type { Sha } from '../../shared/project.ts';
import { predictFinalCommit } from '../../shared/state/schedule/landing-order.ts';
import { awaitsHiddenChecks } from '../../shared/state/schedule/queues.ts';
import { sealedOf } from '../../shared/state/select.ts';
import { startAuditRuns } from '../proof/audit-runs.ts';
import { createStandaloneContext } from '../proof/standalone-context.ts';
import { openCheckCache } from '../store/check-cache.ts';
import { runPaths } from '../store/paths.ts';
import type { RunLog } from '../store/run-log.ts';
import type { Workspace } from '../workspace/types.ts';
import { sandboxOf } from './open-workspace.ts';

/** Runs the audit's gates during the last reviews, and ends them if another commit or plan is to be audited. */
export function keepAuditingEarly(log: RunLog, workspace: Workspace): AsyncDisposable {
  let started: { commit: Sha; hash: string; abort: AbortController } | undefined;
  let ended: Promise<unknown> = Promise.resolve();

  function start(commit: Sha): void {
    const { id, baseline } = log.state;
    const { plan, hash, preflight } = sealedOf(log.state);
    if (!preflight) return;
    started = { commit, hash, abort: new AbortController() };
    const ctx = createStandaloneContext({
      ...{ plan, baseline, workspace },
      signal: started.abort.signal,
      sandbox: sandboxOf(log.state),
      cache: openCheckCache(log.store, id),
      artifacts: runPaths(log.store.home, id).artifacts,
    });
    // Whatever fails here fails again in the audit, which reports it.
    ended = Promise.allSettled([ended, startAuditRuns(ctx, preflight, commit)]);
  }

  const unfollow = log.follow(() => {
    const { state } = log;
    const commit = predictFinalCommit(state);
    if (started && started.commit === commit && started.hash === state.sealed?.hash) return;
    started?.abort.abort();
    started = undefined;
    // Once all has landed, the audit starts its own. Hidden checks change the plan, and with it the commit.
    if (commit && commit !== state.head && !state.halt && !awaitsHiddenChecks(state)) start(commit);
  });

  return {
    async [Symbol.asyncDispose]() {
      unfollow();
      started?.abort.abort();
      await ended;
    },
  };
}
