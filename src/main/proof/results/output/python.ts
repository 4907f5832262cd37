import type { TestResult, TestResults, TestStatus } from '../types.ts';

const WORDS = 'PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS';
const VERBOSE = new RegExp(String.raw`^(?<file>\S+?)::(?<name>.+?)(?: <- \S+)? (?<word>${WORDS})\b`);
const DISTRIBUTED = new RegExp(String.raw`^\[gw\d+\] (?:\[ *\d+%\] )?(?<word>${WORDS}) (?<file>\S+?)::(?<name>.+?) *$`);

const statusOf = (word: string): TestStatus => {
  if (word === 'PASSED' || word === 'ok') return 'passed';
  return /^(FAIL|ERROR|unexpected)/.test(word) ? 'failed' : 'skipped';
};

/** Reads `pytest -v`. */
export function readPytest(lines: string[]): TestResults[] {
  const tests: TestResult[] = [];
  let quoting = false;
  for (const line of lines) {
    if (/^=+ .* =+$/.test(line)) quoting = !line.includes('test session starts');
    const { file, name, word } = (DISTRIBUTED.exec(line) ?? VERBOSE.exec(line))?.groups ?? {};
    if (quoting || !file || !name || !word) continue;
    const test = { name: name.replaceAll('::', ' > '), file, status: statusOf(word) };
    // An error in teardown follows the test's own line.
    if (word === 'ERROR' && tests.at(-1)?.name === test.name && tests.at(-1)?.file === file) tests.pop();
    tests.push(test);
  }
  const broken = lines.flatMap((line) => /^_+ ERROR collecting (.+?) _+$/.exec(line)?.[1] ?? []);
  return tests.length + broken.length > 0 ? [{ runner: 'pytest', tests, broken }] : [];
}

/** Reads `unittest -v`, in which a docstring or the test's own output may come between a name and its result. */
export function readUnittest(lines: string[]): TestResults[] {
  if (!lines.some((line) => /^Ran \d+ tests? in /.test(line))) return [];
  const tests: TestResult[] = [];
  const broken: string[] = [];
  let current: { method: string; owner: string } | undefined;
  for (const line of lines) {
    const [, method, id] = /^ *(\w+) \(([\w.]+)\)(?: |$)/.exec(line) ?? [];
    if (method && id) current = { method, owner: id.replace(new RegExp(`\\.${method}$`), '') };
    const word = /(?:^|\.\.\. )(ok|FAIL|ERROR|skipped .*|expected failure|unexpected success)$/.exec(line)?.[1];
    if (!current || !word) continue;
    if (/_FailedTest/.test(current.owner)) broken.push(current.method);
    else tests.push({ name: `${current.owner.split('.').at(-1)} > ${current.method}`, status: statusOf(word) });
    current = undefined;
  }
  return tests.length + broken.length > 0 ? [{ runner: 'unittest', tests, broken }] : [];
}
