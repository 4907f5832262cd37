import { existsSync, rmSync } from 'node:fs';
import { Refusal } from '../../shared/refusal.ts';
import { removeProjection } from '../report/files/projection.ts';
import type { Store } from '../store/database.ts';
import { takeOwnership } from '../store/owner-lock.ts';
import { runPaths } from '../store/paths.ts';
import { openRunLog } from '../store/run-log.ts';
import { forgetRun } from '../store/runs.ts';
import { removeRun } from '../workspace/open.ts';
import { openRepo } from '../workspace/repo.ts';

/** Frees all that a run holds but its branch, which is the user's. */
export async function deleteRun(store: Store, run: string): Promise<void> {
  const { home } = store;
  const { project } = openRunLog(store, run).state;
  {
    using ownership = takeOwnership(home, run);
    if (!ownership) throw new Refusal(`${run} is running.`, 'Stop it first.');
    forgetRun(store, run);
  }
  removeProjection(project, run);
  if (existsSync(project.gitCommonDir)) await removeRun(home, run, await openRepo(home, project));
  rmSync(runPaths(home, run).root, { recursive: true, force: true });
}
