import type { TestResult, TestResults } from '../types.ts';
import { isFileName } from './file-name.ts';

const ENTRY = /^( *)([▶✔✖﹣⚠]) (.*?)( \([\d.]+ms\))?( # .*)?$/;

/** The spec reporter does not tell a suite from a test with subtests, so neither counts. */
export function readNodeSpec(lines: string[]): TestResults[] {
  if (!lines.some((line) => /^ℹ duration_ms /.test(line))) return [];
  const tests: TestResult[] = [];
  const broken: string[] = [];
  let open: { depth: number; name: string }[] = [];
  let inRecap = false;
  for (const line of lines) {
    if (line === '✖ failing tests:') inRecap = true;
    else if (inRecap && line.startsWith('> ')) inRecap = false;
    const [, indent = '', mark, name = '', time, note] = ENTRY.exec(line) ?? [];
    if (!mark || inRecap) continue;
    const closes = open.some((suite) => suite.depth === indent.length && suite.name === name);
    open = open.filter(({ depth }) => depth < indent.length);
    if (mark === '▶' && !time) open.push({ depth: indent.length, name });
    else if (isFileName(name)) broken.push(...(mark === '✖' ? [name] : []));
    else if (!closes) {
      const status = note || mark === '﹣' || mark === '⚠' ? 'skipped' : mark === '✔' ? 'passed' : 'failed';
      tests.push({ name: [...open.map((suite) => suite.name), name].join(' > '), status });
    }
  }
  return [{ runner: 'node:test', tests, broken }];
}
