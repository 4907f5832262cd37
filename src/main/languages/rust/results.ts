import { quoteForShell } from '../../text/quote-for-shell.ts';
import type { FinishedRun, ResultReader } from '../results/reader.ts';
import type { TestResult, TestResults } from '../results/types.ts';
import { markUnfinished } from '../results/unfinished.ts';

/** With `--quiet`, cargo prints a dot for each test. */
const DROP_QUIET = `case " $* " in *" test "*) for arg; do shift; case $arg in -q | --quiet) ;; *) set -- "$@" "$arg" ;; esac; done ;; esac`;

/** The tests may lie in several targets, and cargo would stop at the first that fails. A doctest goes by its first word. */
const runOnly = (names: string[]) => `if [ "$1" = test ]; then
  shift
  case " $* " in *" --no-fail-fast "*) ;; *) set -- --no-fail-fast "$@" ;; esac
  case " $* " in *" -- "*) ;; *) set -- "$@" -- ;; esac
  set -- test "$@" ${names.map((name) => quoteForShell(name.replace(/ .*/s, ''))).join(' ')}
fi`;

const statusOf = (word: string) =>
  /^(ok|PASS)$/.test(word) ? 'passed' : /^(ignored|SKIP)$/.test(word) ? 'skipped' : 'failed';

function readCargoTest({ lines }: FinishedRun): TestResults[] {
  const tests: TestResult[] = [];
  const broken: string[] = [];
  let file: string | undefined;
  let unfinished: string | undefined;
  let seen = false;
  let quoting = false;
  for (const line of lines) {
    // What a failed test printed is quoted after the results.
    if (/^(failures|successes):$|^ +Summary \[/.test(line)) quoting = true;
    const [header, target] = /^ +(?:Running (?:unittests )?(\S+) \(|Doc-tests )/.exec(line) ?? [];
    if (header) file = target;
    if (header || /^test result: /.test(line)) quoting = false;
    seen ||= /^running \d+ tests?$|^ +Starting \d+ tests? across/.test(line);
    const uncompiled = /^error: could not compile `(.*?)`/.exec(line)?.[1];
    if (uncompiled) broken.push(uncompiled);
    if (quoting) continue;

    const [, verdict, title] = /^ +(PASS|FAIL|SKIP|SIG\w+|TIMEOUT) \[.*?\] +(?:\(.*?\) +)?\S+ (\S+)$/.exec(line) ?? [];
    if (verdict && title) tests.push({ name: title.replaceAll('::', ' > '), status: statusOf(verdict) });
    // With --nocapture, a test's own output comes between its name and its result.
    const [, started, rest = line] = /^test (.+?) \.\.\. (.*)/.exec(line) ?? [];
    unfinished = started ?? unfinished;
    const word = /^(ok|FAILED|ignored)(?:$|, )/.exec(rest)?.[1];
    if (!unfinished || !word) continue;
    const name = unfinished.replace(/ ?\(line \d+\)| - should panic$/g, '').replaceAll('::', ' > ');
    tests.push({ name, ...(file && { file }), status: statusOf(word) });
    unfinished = undefined;
  }
  const onlyDots = tests.length === 0 && lines.some((line) => /^test result: \w+\. [1-9]/.test(line));
  if (!seen || onlyDots) return [];
  const count = (pattern: RegExp) => lines.filter((line) => pattern.test(line)).length;
  const results = { runner: 'cargo test', tests, broken };
  return [count(/^running \d+ tests?$/) > count(/^test result: /) ? markUnfinished(results) : results];
}

export const results: ResultReader = {
  prepare(run) {
    if (!run.mayBeLouder('cargo test')) return;
    const isQuiet = run.argumentsOf('cargo test').some((arg) => /^(-q|--quiet)$/.test(arg));
    const steps = [isQuiet && DROP_QUIET, run.only && runOnly(run.only)].filter(Boolean);
    if (steps.length > 0) run.shim('cargo', steps.join('\n'));
  },
  readOutput: readCargoTest,
};
