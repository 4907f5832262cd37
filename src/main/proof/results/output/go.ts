import { parseJson } from '../../apparatus/json.ts';
import type { TestResult, TestResults, TestStatus } from '../types.ts';

const STATUSES: Record<string, TestStatus> = { PASS: 'passed', FAIL: 'failed', SKIP: 'skipped' };

/** `go test -json` wraps the same text, with packages interleaved. */
function unwrapJson(lines: string[]): string[] {
  const events = lines.filter((line) => /^\{"(Time|Action)"/.test(line)).map((line) => parseJson(line) ?? {});
  const packages = Map.groupBy(events, (event) => event.Package);
  return [...packages.values()].flatMap((own) =>
    own
      .map(({ Output }) => Output ?? '')
      .join('')
      .split('\n'),
  );
}

export function readGoTest(output: string[], isVerbose: boolean): TestResults[] {
  const tests: TestResult[] = [];
  const broken: string[] = [];
  let pending: TestResult[] = [];
  let seen = false;
  let named = isVerbose;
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
