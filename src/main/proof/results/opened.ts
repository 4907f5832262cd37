import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { parseLines, readLogs } from '../../languages/results/reports.ts';
import { isCode, isTestPath } from '../apparatus/test-paths.ts';
import type { TestResult } from './types.ts';

/** `by` is the innermost file on the stack that is no library's, and empty where there is none. */
const openSchema = z.object({ path: z.string(), by: z.string() });

const isInside = (path: string) => path !== '' && !path.startsWith('../') && !isAbsolute(path);

/** Code is left out: a test that reads a module's text does not make that module a recorded output. */
export function findOpenedByTests(folder: string, tests: TestResult[], localise: (path: string) => string): string[] {
  const testFiles = new Set(tests.map(({ file }) => file));
  const isTestCode = (path: string) => isInside(path) && (testFiles.has(path) || isTestPath(path));
  const opens = parseLines(readLogs(folder, /^opened-.*\.jsonl$/).flat(), openSchema);
  return [...Map.groupBy(opens, ({ path }) => localise(path))]
    .filter(([path, all]) => isInside(path) && !isCode(path) && all.every(({ by }) => isTestCode(localise(by))))
    .map(([path]) => path)
    .sort();
}
