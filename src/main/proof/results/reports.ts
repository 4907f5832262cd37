import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readText } from '../../store/read-text.ts';
import { parseJson } from '../apparatus/json.ts';
import type { TestResults } from './types.ts';
import { markUnfinished } from './unfinished.ts';

export const EXPECTATION_FILE = 'expected.json';
export const reportsFolder = (tmp: string): string => join(tmp, 'goalpost-results');

const expectationSchema = z.object({
  runners: z.array(z.string()),
  mayWriteXml: z.boolean(),
  goIsVerbose: z.boolean(),
});
export type Expectation = z.infer<typeof expectationSchema>;

const entrySchema = z.object({
  runner: z.string(),
  titles: z.array(z.string()).optional(),
  file: z.string().nullish(),
  status: z.enum(['passed', 'failed', 'skipped']).optional(),
  broken: z.string().optional(),
  /** From runners that report as they go: whether tests are still to come. */
  unfinished: z.boolean().optional(),
});

/** What `instrument` left for the reader, and when. */
export function readExpectation(tmp: string): (Expectation & { since: number }) | undefined {
  const path = join(reportsFolder(tmp), EXPECTATION_FILE);
  const expectation = existsSync(path) ? expectationSchema.safeParse(parseJson(readText(path))).data : undefined;
  return expectation && { ...expectation, since: statSync(path).mtimeMs };
}

/** One result for each runner process that a hook watched. */
export function readHookReports(tmp: string): TestResults[] {
  const folder = reportsFolder(tmp);
  const files = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  const names = files.filter((file) => file.isFile() && file.name.endsWith('.jsonl')).map(({ name }) => name);
  return names.sort().flatMap((name) => {
    const lines = readText(join(folder, name)).split('\n').filter(Boolean);
    // A killed runner may leave half a line.
    const entries = lines.flatMap((line) => entrySchema.safeParse(parseJson(line)).data ?? []);
    const runner = entries[0]?.runner;
    if (!runner) return [];
    const tests = entries.flatMap(({ titles, file, status }) =>
      titles && status ? [{ name: titles.join(' > '), ...(file && { file }), status }] : [],
    );
    const results = { runner, tests, broken: entries.flatMap(({ broken }) => broken ?? []) };
    return entries.findLast(({ unfinished }) => unfinished !== undefined)?.unfinished
      ? markUnfinished(results)
      : results;
  });
}
