import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import type { ResultReader } from '../results/reader.ts';
import { readLogs } from '../results/reports.ts';
import type { TestResults } from '../results/types.ts';
import { markUnfinished } from '../results/unfinished.ts';

const RESULT = /^(not )?ok \d+ (.*?)(?: in \d+ms)?( # skip.*)?(?: # timeout after .*)?$/;
const OUTSIDE_A_TEST = /^((setup|teardown)_(file|suite)( failed)?|bats-gather-tests)$/;

function readLog(log: string[]): TestResults {
  const results: TestResults = { runner: 'bats', tests: [], broken: [] };
  let file: string | undefined;
  for (const line of log) {
    file = /^suite (.*)/.exec(line)?.[1] ?? file;
    const [, not, name, skip] = RESULT.exec(line) ?? [];
    if (!name) continue;
    if (not && OUTSIDE_A_TEST.test(name)) results.broken.push(file ?? name);
    else results.tests.push({ name, file, status: skip ? 'skipped' : not ? 'failed' : 'passed' });
  }
  const planned = Number(/^1\.\.(\d+)/.exec(log[0] ?? '')?.[1]);
  return results.tests.length < planned ? markUnfinished(results) : results;
}

export const results: ResultReader = {
  prepare(run) {
    if (!run.runs(/^bats$|\.bats$/) || run.base.BATS_FORMATTER) return;
    const formatter = join(run.copyHooks('shell'), 'bats-formatter');
    // A package may have lost the mode.
    chmodSync(formatter, 0o755);
    run.set('BATS_FORMATTER', formatter);
  },
  readFiles: ({ folder }) => readLogs(folder, /^bats-.*\.log$/).map(readLog),
  speakTap: ['bats', 'prove'],
};
