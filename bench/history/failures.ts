// Shares no code with src/main/proof, so that a fault there cannot also bend what it is measured against.
import { stripVTControlCharacters } from 'node:util';

const FAILED_TEST = [
  /^\s*--- FAIL: (\S+)/gm, // go test
  /^(?:FAILED|ERROR) \S+?::(.+?)(?: - .*)?$/gm, // pytest
  /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\w+) \((?!unittest\.loader)/gm, // unittest
  /^test (.+) \.\.\. FAILED$/gm, // cargo test
  /^\s*not ok \d+ - (?!.*# TODO)(.+)$/gm, // TAP with a line for each test
  /^\s*✖ (.+) \([\d.]+ms\)$/gm, // node:test
  /^ FAIL {2}\S+ > (.+)$/gm, // Vitest
];

const UNLOADED_FILE = [
  /^(?:\.\/)?(\S+_test\.go):\d+:\d+: /gm, // go test
  /^ERROR ([^\s:]+)(?: - .*)?$/gm, // pytest
  /^ FAIL {2}(\S+) \[ \S+ \]$/gm, // Vitest
];

const STOPPED = /^panic: |\[(build|setup) failed\]$|^ERROR: .*\(unittest\.loader|^ Exception during run: /m;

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

/** After its totals, Mocha numbers the failures, with a line for each suite and a colon after the test's own name. */
const readMocha = (output: string): string[] =>
  [...output.matchAll(/^ {2}\d+\) (.+(?:\n {7,}.+)+?):$/gm)].map(([, name = '']) => name.replace(/\n +/g, ' > '));

export function readFailures(coloured: string): Failures {
  const output = stripVTControlCharacters(coloured);
  const tape = readTape(output);
  const find = (patterns: RegExp[]) =>
    patterns.flatMap((pattern) => [...output.matchAll(pattern)].map(([, found = '']) => found));
  const files = [...new Set(find(UNLOADED_FILE))];
  return {
    names: [...new Set([...tape.names, ...readMocha(output), ...find(FAILED_TEST)])],
    files,
    cutShort: tape.cutShort || files.length > 0 || STOPPED.test(output),
  };
}
