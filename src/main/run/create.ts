import type { Source } from '../../shared/planning/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import { readConfig } from '../store/config.ts';
import type { Store } from '../store/database.ts';
import { createRunLog, type RunLog } from '../store/run-log.ts';
import { readIssue } from '../workspace/github/issue.ts';
import { removeRun } from '../workspace/open.ts';
import { inspectProject } from '../workspace/project.ts';
import { openRepo, requireHomeOutside, takeBaseline } from '../workspace/repo.ts';
import { requireChecksHidden } from './hidden-checks-guard.ts';
import { nameRun } from './name.ts';

export interface NewRun {
  folder: string;
  goal: string;
  source: Source;
  yes?: boolean;
  planOnly?: boolean;
  parallel?: number;
  includeUncommitted?: boolean;
  demo?: boolean;
}

/** Records a run and its baseline. Nothing of the project is run until it is driven. */
export async function createRun(store: Store, given: NewRun): Promise<RunLog> {
  const { source, yes = false, planOnly = false, includeUncommitted = false, demo } = given;
  if (!given.goal.trim()) throw new Refusal('The goal is empty.', 'Say in a sentence what you want.');
  const config = readConfig(store.home);
  const project = await inspectProject(given.folder);
  requireHomeOutside(store.home, project);
  const issue =
    source.kind === 'goal' || source.kind === 'quick' ? await readIssue(project.root, given.goal) : undefined;
  const goal = issue?.goal ?? given.goal;
  const run = nameRun(goal);
  const repo = await openRepo(store.home, project);
  const baseline = await takeBaseline(repo, run, { includeUncommitted });
  if (source.kind === 'file') {
    await requireChecksHidden(repo, baseline, source.plan, source.path).catch(async (error: unknown) => {
      await removeRun(repo, run);
      throw error;
    });
  }
  const parallel = given.parallel ?? config.parallel;
  const options = {
    yes,
    planOnly,
    parallel,
    limits: config.limits,
    includesUncommitted: includeUncommitted,
    demo,
    issue: issue?.url,
  };
  return createRunLog(store, { type: 'run-created', run, project, baseline, goal, source, options });
}
