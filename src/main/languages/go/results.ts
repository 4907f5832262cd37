import { z } from 'zod';
import type { FinishedRun, ResultReader } from '../results/reader.ts';
import { parseLines } from '../results/reports.ts';
import { keepInVariable } from '../results/shims.ts';
import type { TestResult, TestResults, TestStatus } from '../results/types.ts';

const PASSING_TEST = /^(=== (RUN|PAUSE|CONT|NAME) .*| *--- PASS: .*)\r?\n/gm;
const STATUSES: Record<string, TestStatus> = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };

const eventSchema = z.object({ Package: z.string().optional(), Output: z.string().optional() });

/** `go test -json` wraps the same text, with packages interleaved. */
function unwrapJson(lines: string[]): string[] {
  const events = parseLines(
    lines.filter((line) => /^\{"(Time|Action)"/.test(line)),
    eventSchema,
  );
  const packages = Map.groupBy(events, (event) => event.Package);
  return [...packages.values()].flatMap((own) =>
    own
      .map(({ Output }) => Output ?? '')
      .join('')
      .split('\n'),
  );
}

function readGoTest({ lines: output, louder }: FinishedRun): TestResults[] {
  const tests: TestResult[] = [];
  const broken: string[] = [];
  let pending: TestResult[] = [];
  let seen = false;
  let named = louder.includes('go test');
  let silent = false;
  let started = 0;
  for (const line of [...output.filter((text) => !text.startsWith('{')), ...unwrapJson(output)]) {
    const [, word = '', name] = /--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/.exec(line) ?? [];
    const status = STATUSES[word];
    if (name && status) pending.push({ name, status });
    if (line.startsWith('=== RUN ')) started += 1;
    named ||= /^=== RUN|^testing: warning: no tests to run/.test(line);
    const [, verdict, pkg] = /^(ok {2}|FAIL|\? {3})\t(\S+)/.exec(line) ?? [];
    if (!pkg) continue;
    seen = true;
    silent ||= verdict === 'ok  ' && pending.length === 0 && !line.includes('[no tests to run]');
    if ((verdict === 'FAIL' || started > pending.length) && !pending.some((test) => test.status === 'failed'))
      broken.push(pkg);
    tests.push(...pending.map((test) => ({ ...test, name: `${pkg} > ${test.name}` })));
    pending = [];
    started = 0;
  }
  // Without -v, passing tests go unnamed, which is not the same as there being none.
  return seen && (named || !silent) ? [{ runner: 'go test', tests, broken }] : [];
}

/** A package that does not build is reported under its path, and fails whatever is picked. */
function runOnly(names: string[]): string {
  const tests = new Set(names.flatMap((name) => /^(Test|Example|Fuzz)[\p{L}\d_]*/u.exec(name)?.[0] ?? []));
  return `export GOFLAGS="$GOFLAGS -test.run=^(${[...tests].join('|')})\\$"`;
}

export const results: ResultReader = {
  prepare(run) {
    if (!run.mayBeLouder('go test')) return;
    // `-v` would make `go build` and `go run` talk too. Asking go keeps the flags of `go env -w`.
    run.before('export GOFLAGS="$(go env GOFLAGS 2>/dev/null) -test.v=true"');
    if (run.only) run.before(runOnly(run.only));
    if (run.overrides('GOFLAGS')) run.shim('go', keepInVariable('GOFLAGS', '-test.v=true', ' '));
  },
  readOutput: readGoTest,
  needsAllFiles: ['go test'],
  withoutNoise: (output) => (output.includes('--- FAIL: ') ? output.replace(PASSING_TEST, '') : output),
};
