import { deleteRun } from '../run/delete.ts';
import { findRun } from '../store/runs.ts';
import { openHome } from './open.ts';
import { say } from './output.ts';

export async function remove(name: string): Promise<number> {
  const store = openHome();
  const run = findRun(store, name);
  await deleteRun(store, run);
  say(`Deleted ${run}. Its branch, if it made one, is still in the project.`);
  return 0;
}
