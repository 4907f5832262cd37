import { cached } from '../../../shared/cached.ts';
import { subtractBy } from '../../../shared/subtract.ts';
import type { TestResult, TestStatus } from '../results/types.ts';
import type { CommandResult } from '../runs.ts';

const keyOf = ({ file, name }: TestResult) => `${file ?? ''}\0${name}`;

export const testsOf = (run: CommandResult | undefined, status?: TestStatus): TestResult[] =>
  run?.results?.tests.filter((test) => !status || test.status === status) ?? [];

export const namesTests = (run: CommandResult | undefined): boolean => testsOf(run).length > 0;

export const subtract = (tests: TestResult[], others: TestResult[]): TestResult[] => subtractBy(tests, others, keyOf);

const suiteOf = ({ name }: TestResult) => name.slice(0, name.length - lastSegment(name).length);

/** A test's name as `other` may know it too. A suite that `other` lacks may be renamed there, and so may a file. */
function lastingNameIn(other: CommandResult | undefined): (test: TestResult) => string {
  const suites = new Set(testsOf(other).map(suiteOf));
  const files = new Set(testsOf(other).map(({ file }) => file));
  return (test) =>
    suites.has(suiteOf(test)) ? test.name : `${files.has(test.file) ? test.file : ''}\0${lastSegment(test.name)}`;
}

/** Those of `tests` that are neither among `old` nor one of them that has moved, or whose suite was renamed. */
export function withoutKnown(tests: TestResult[], old: TestResult[], run: CommandResult, before?: CommandResult) {
  const arrived = new Set(subtract(tests, testsOf(before)));
  const left = Map.groupBy(subtract(old, testsOf(run)), lastingNameIn(run));
  const oldNameOf = lastingNameIn(before);
  return subtract(tests, old).filter((test) => !(arrived.has(test) && left.get(oldNameOf(test))?.pop()));
}

/** The tests that passed before and that the run does not report as passing. */
export const lostIn = (run: CommandResult, before: CommandResult | undefined): TestResult[] =>
  subtract(testsOf(before, 'passed'), testsOf(run, 'passed'));

export const failingIn = (run: CommandResult | undefined): string[] => [
  ...testsOf(run, 'failed').map(({ name }) => name),
  ...(run?.results?.broken ?? []),
];

/** What fails in the run and did not before. A file that did not load before may now load and fail. */
export function newFailuresIn(run: CommandResult, before: CommandResult | undefined): string[] {
  const wasBroken = before?.results?.broken ?? [];
  const inBrokenFile = ({ file, name }: TestResult) =>
    wasBroken.some((unit) => unit === file || name.startsWith(`${unit} > `));
  return [
    ...withoutKnown(testsOf(run, 'failed'), testsOf(before, 'failed'), run, before).flatMap((test) =>
      inBrokenFile(test) ? [] : test.name,
    ),
    ...(run.results?.broken ?? []).filter((unit) => !wasBroken.includes(unit)),
  ];
}

/** Whether a gate's run is as good as a pass: all that fails in it failed before. */
export const failsNoMoreThan = (run: CommandResult, before: CommandResult | undefined): boolean =>
  run.exitCode === 0 ||
  (run.exitCode !== null &&
    namesTests(before) &&
    before?.exitCode !== 0 &&
    failingIn(run).length > 0 &&
    newFailuresIn(run, before).length === 0);

/** Pytest's parameters may hold what looks like a separator, as in `test_compare[a > b]`. */
function splitName(name: string, separator: RegExp): string[] {
  const row = /\[(?<=(?:^| > |::)test[^\s[]*\[).*\]$/s.exec(name);
  const parts = name.slice(0, row?.index).split(separator);
  return parts.with(-1, `${parts.at(-1)}${row?.[0] ?? ''}`);
}

/** The words by which a reported test may be known in its source: suites, modules and its own name, less parameters. */
export const segmentsOf = (name: string): string[] =>
  splitName(name, / > /).flatMap((part) => [part, ...part.replace(/\[.*\]$/s, '').split(/::|[/.]/)]);

export const lastSegment = (name: string): string => splitName(name, / > |::/).at(-1) ?? name;

const indexOf = cached((run: CommandResult) => ({
  byName: Map.groupBy(testsOf(run), ({ name }) => lastSegment(name)),
  files: new Set(testsOf(run).map(({ file }) => file)),
}));

/** The worst that a run says of a test, wherever its file has moved. `loosely` also lets its suites differ. */
export function statusIn(run: CommandResult, test: TestResult, loosely = false): TestStatus | undefined {
  const { byName, files } = indexOf(run);
  const isSame = ({ name, file }: TestResult) =>
    loosely || (name === test.name && (file === test.file || !files.has(test.file)));
  const statuses = byName
    .get(lastSegment(test.name))
    ?.filter(isSame)
    .map(({ status }) => status);
  return (['failed', 'skipped', 'passed'] as const).find((status) => statuses?.includes(status));
}

/** The run as it would be without the tests that already failed, where nothing else fails in it. */
export function withoutOldFailures(run: CommandResult, before: CommandResult | undefined): CommandResult {
  if (!before || !run.results || run.exitCode === 0 || !failsNoMoreThan(run, before)) return run;
  const tests = run.results.tests.filter(({ status }) => status !== 'failed');
  return { ...run, exitCode: 0, results: { ...run.results, tests, broken: [] } };
}
