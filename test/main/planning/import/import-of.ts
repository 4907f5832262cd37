import { join } from 'node:path';
import { importPlan } from '../../../../src/main/planning/import/find.ts';
import type { ImportedPlan } from '../../../../src/shared/planning/imported.ts';
import { folderWith } from '../folder.ts';

export function importOf(files: Parameters<typeof folderWith>[0], path = '.') {
  const folder = folderWith(files);
  return importPlan(join(folder, path), folder);
}

/** `id:status<needs` for each task. */
export const shape = ({ tasks }: ImportedPlan) =>
  tasks.map(({ id, status, needs }) => `${id}:${status}${needs.length ? `<${needs}` : ''}`);
