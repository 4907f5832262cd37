export type TestStatus = 'passed' | 'failed' | 'skipped';

export interface TestResult {
  /** The same from run to run and from checkout to checkout. Suites come first, joined by " > ". Not unique. */
  name: string;
  /** Relative to the folder in which the command ran, where the runner tells. */
  file?: string;
  /** A todo or an expected failure is `skipped`. */
  status: TestStatus;
}

export interface TestResults {
  /** Several are joined by " + ". */
  runner: string;
  /** Named tests only. Empty where a runner was recognised and named none. */
  tests: TestResult[];
  /** Files, packages or suites that failed as a whole, such as one that does not load or compile. */
  broken: string[];
  /**
   * Files below the command's folder that test code read and product code did not, such as recorded outputs. Relative,
   * and not all tracked. Missing where the runner cannot tell.
   */
  opened?: string[];
}
