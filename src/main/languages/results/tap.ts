import type { EventLog, Result } from 'tap-parser';
import { isFileName } from './file-name.ts';
import type { TestResult, TestResults, TestStatus } from './types.ts';
import { markUnfinished } from './unfinished.ts';

const VERSION = /^TAP version \d+/;
const PLAN = /^1\.\.(\d+)/;
const TAPE_SUMMARY = /^(tests|pass|fail|skip|todo) +\d+$|^ok$/;
const EXPECTED_FAILURE = /\s*# expected failure.*/i;

const statusOf = ({ ok, skip, todo, name }: Result): TestStatus =>
  skip || todo || EXPECTED_FAILURE.test(name) ? 'skipped' : ok ? 'passed' : 'failed';

/** tape reports assertions, whose names repeat and change; the test is the comment above them. */
function groupByHeading(events: EventLog): TestResult[] {
  const tests = new Set<TestResult>();
  let current: TestResult = { name: '(unnamed)', status: 'skipped' };
  for (const [type, event] of events) {
    const heading = type === 'comment' ? String(event).slice(2).trimEnd() : '';
    if (heading && !TAPE_SUMMARY.test(heading))
      current = { name: heading.replace(/^(SKIP|TODO) /, ''), status: 'skipped' };
    if (heading.startsWith('SKIP ')) tests.add(current);
    if (type !== 'assert') continue;
    if (statusOf(event) === 'failed' || current.status === 'skipped') current.status = statusOf(event);
    tests.add(current);
  }
  return [...tests];
}

/** A parent's line comes after its subtests. One that names a file or a suite is no test. */
function collect(events: EventLog, parents: string[], results: TestResults): TestResults {
  let subtests: EventLog = [];
  for (const [type, event] of events) {
    if (type === 'child') subtests = event;
    if (type !== 'assert') continue;
    const { name, diag }: Result = event;
    const titles = isFileName(name) ? parents : [...parents, name.replace(EXPECTED_FAILURE, '')];
    const status = statusOf(event);
    collect(subtests, titles, results);
    subtests = [];
    if (diag?.type !== 'suite' && !isFileName(name))
      results.tests.push({ name: titles.join(' > ') || '(unnamed)', status });
    else if (status === 'failed' && diag?.failureType !== 'subtestsFailed')
      results.broken.push(titles.join(' > ') || name);
  }
  return results;
}

/** A command may print several streams. Each starts with its version or, lacking that, with a second plan. */
function splitStreams(lines: string[]): string[][] {
  const streams: string[][] = [[]];
  let hasPlan = false;
  for (const line of lines) {
    const starts: boolean = VERSION.test(line) || (hasPlan && PLAN.test(line));
    if (starts) streams.push([]);
    hasPlan = PLAN.test(line) || (hasPlan && !starts);
    // `go test` also starts a line with "ok".
    if (!/^ok {2}\t/.test(line)) streams.at(-1)?.push(line);
  }
  return streams.filter((stream) => stream.some((line) => VERSION.test(line) || PLAN.test(line)));
}

export async function readTap(lines: string[]): Promise<TestResults[]> {
  const streams = splitStreams(lines);
  if (streams.length === 0) return [];
  const { Parser } = await import('tap-parser');
  return streams.map((stream) => {
    const events = Parser.parse(`${stream.join('\n')}\n`);
    const plan = stream.map((line) => PLAN.exec(line)?.[1]).find(Boolean);
    const isTape =
      stream.some((line) => /^# pass {2}\d+$/.test(line)) ||
      (!plan && stream[0] === 'TAP version 13' && /^# (?!Subtest)/.test(stream[1] ?? ''));
    if (isTape) return { runner: 'tape', tests: groupByHeading(events), broken: [] };
    const results = collect(events, [], { runner: 'tap', tests: [], broken: [] });
    const points = events.filter(([type]) => type === 'assert').length;
    return points < Number(plan ?? Infinity) ? markUnfinished(results) : results;
  });
}
