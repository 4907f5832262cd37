import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { runPaths } from '../store/paths.ts';

/** Ids are the user's text, so only a safe part of one goes into a file name. */
export function fileNameOf(task: string): string {
  if (/^[A-Z0-9][A-Z0-9_-]{0,39}$/.test(task) && /\d/.test(task) && !/^(COM|LPT)\d$/.test(task)) return task;
  return `${task.replace(/[^\w-]+/g, '_').slice(0, 32)}-${createHash('sha256').update(task).digest('hex').slice(0, 6)}`;
}

/** A task's scratchpad, which all its workers share. It is alone in its folder, which they may write. */
export const notesFile = (home: string, run: string, task: string): string =>
  join(runPaths(home, run).notes, fileNameOf(task), 'notes.md');
