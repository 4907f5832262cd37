import { randomBytes } from 'node:crypto';
import type { Source } from '../../shared/planning/events.ts';
import { Refusal } from '../../shared/refusal.ts';
import { readConfig } from '../store/config.ts';
import type { Store } from '../store/database.ts';
import { createRunLog, type RunLog } from '../store/run-log.ts';
import { inspectProject } from '../workspace/project.ts';
import { openRepo, takeBaseline } from '../workspace/repo.ts';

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

/** Short, since it is part of every checkout's path, and readable, since it names the branch. */
function nameRun(goal: string): string {
  const words = goal
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['run'];
  const name = words.reduce((kept, word, index) =>
    index < 3 && kept.length + word.length < 20 ? `${kept}-${word}` : kept,
  );
  return `${name.slice(0, 20)}-${randomBytes(3).toString('hex')}`;
}

/** Records a run and its baseline. Nothing of the project is run until it is driven. */
export async function createRun(store: Store, given: NewRun): Promise<RunLog> {
  const { goal, source, yes = false, planOnly = false, includeUncommitted = false, demo } = given;
  if (!goal.trim()) throw new Refusal('The goal is empty.', 'Say in a sentence what you want.');
  const config = readConfig(store.home);
  const project = await inspectProject(given.folder);
  const run = nameRun(goal);
  const baseline = await takeBaseline(await openRepo(store.home, project), run, { includeUncommitted });
  const parallel = given.parallel ?? config.parallel;
  const options = { yes, planOnly, parallel, limits: config.limits, includesUncommitted: includeUncommitted, demo };
  return createRunLog(store, { type: 'run-created', run, project, baseline, goal, source, options });
}
