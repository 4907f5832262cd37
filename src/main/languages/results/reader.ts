import type { Expectation } from './reports.ts';
import type { TestResults } from './types.ts';

/**
 * What a language can use to make a command's runners name their tests, without changing what they run or how they
 * exit.
 */
export interface RunnerSetup extends Pick<Expectation, 'commands' | 'runners'> {
  /** The files whose scripts or recipes the command reaches. */
  recipeFiles: string[];
  /** The environment that the command would get anyway. */
  base: Record<string, string | undefined>;
  /** Where reports go. */
  folder: string;
  /** The last parts of the names of the only tests that need to run. Hooks get a pattern for them in `GOALPOST_ONLY_TESTS`. */
  only?: string[];
  /** Whether the command finally runs a program with such a name. */
  runs(program: RegExp): boolean;
  argumentsOf(runner: string): string[];
  /** Whether the command sets that variable itself. */
  overrides(variable: string): boolean;
  /** Whether the runner is used and nothing reads its output, so that making it more verbose is safe. */
  mayBeLouder(runner: string): boolean;
  /** Copies a language's `hooks` folder to `folder`, which a sandbox does not hide. Gives the copy's path. */
  copyHooks(language: string, as?: string): string;
  set(variable: string, value: string): void;
  /** Puts an entry ahead of what a variable holds. */
  add(variable: string, entry: string, separator: string): void;
  /** Runs a shell script before each start of a program on PATH. It may change the arguments. */
  shim(program: string, script: string): void;
  /** Runs a shell script before the command. */
  before(script: string): void;
}

export interface FinishedRun extends Expectation {
  /** What it printed, without colours. */
  lines: string[];
  cwd: string;
  /** As in `RunnerSetup`. */
  folder: string;
}

/** How one language's runners are read. A hook that writes `report-*.jsonl` needs only `prepare`. */
export interface ResultReader {
  prepare?(run: RunnerSetup): void;
  /** From files that the runners wrote. */
  readFiles?(run: FinishedRun): TestResults[] | Promise<TestResults[]>;
  /** From what they printed, which counts only where no file tells of the runner. */
  readOutput?(run: FinishedRun): TestResults[];
  /** Runners that print TAP. */
  speakTap?: string[];
  /** Runners whose files of tests are built together, so that none can be left out. */
  needsAllFiles?: string[];
  /** Takes out of the output what `prepare` made a runner add. */
  withoutNoise?(output: string): string;
}
