// Shares no code with src/main/proof, so that a fault there cannot also bend what it is measured against.

const FAILED_TEST = [
  /^\s*--- FAIL: (\S+)/gm, // go test
  /^(?:FAILED|ERROR) \S+?::(.+?)(?: - .*)?$/gm, // pytest
  /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\w+) \((?!unittest\.loader)/gm, // unittest
  /^test (.+) \.\.\. FAILED$/gm, // cargo test
  /^\s*not ok \d+ - (?!.*# TODO)(.+)$/gm, // TAP with a line for each test
  /^\s*✖ (.+) \([\d.]+ms\)$/gm, // node:test
];

const UNLOADED_FILE = [
  /^(?:\.\/)?(\S+_test\.go):\d+:\d+: /gm, // go test
  /^ERROR ([^\s:]+)(?: - .*)?$/gm, // pytest
];

const STOPPED = /^panic: |\[(build|setup) failed\]$|^ERROR: .*\(unittest\.loader/m;

export interface Failures {
  names: string[];
  /** Test files that do not compile or load. */
  files: string[];
  /** Some tests did not run, so more may be broken than are named. */
  cutShort: boolean;
}

/** tape prints a test's name as a comment, and then a line for each assertion. */
function readTape(output: string) {
  const tests = output.split(/^# /m).slice(1);
  const cutShort = /^TAP version/m.test(output) && !/^1\.\.\d+$/m.test(output);
  const failed = tests.filter(
    (text, index) => /^not ok \d+ (?!- |.*# TODO)/m.test(text) || (cutShort && index === tests.length - 1),
  );
  return { names: failed.map((text) => text.split('\n')[0] ?? ''), cutShort };
}

export function readFailures(output: string): Failures {
  const tape = readTape(output);
  const find = (patterns: RegExp[]) =>
    patterns.flatMap((pattern) => [...output.matchAll(pattern)].map(([, found = '']) => found));
  const files = [...new Set(find(UNLOADED_FILE))];
  return {
    names: [...new Set([...tape.names, ...find(FAILED_TEST)])],
    files,
    cutShort: tape.cutShort || files.length > 0 || STOPPED.test(output),
  };
}
