// Shares no code with src/main/proof, so that a fault there cannot also bend what it is measured against.

const FAILED_TEST = [
  /^\s*--- FAIL: (\S+)/gm, // go test
  /^(?:FAILED|ERROR) \S+?::(.+?)(?: - .*)?$/gm, // pytest
  /^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\w+) \((?!unittest\.loader)/gm, // unittest
  /^test (.+) \.\.\. FAILED$/gm, // cargo test
  /^\s*not ok \d+ - (?!.*# TODO)(.+)$/gm, // TAP with a line for each test
  /^\s*✖ (.+) \([\d.]+ms\)$/gm, // node:test
];

/** A panic, or a test file that does not compile or load. */
const STOPPED = /^panic: |\[(build|setup) failed\]$|^ERROR [^\s:]+( - .*)?$|^ERROR: .*\(unittest\.loader/m;

export interface Failures {
  names: string[];
  /** Some tests did not run, so more may be broken than are named. */
  cutShort: boolean;
}

/** tape prints a test's name as a comment, and then a line for each assertion. */
function readTape(output: string): Failures {
  const tests = output.split(/^# /m).slice(1);
  const cutShort = /^TAP version/m.test(output) && !/^1\.\.\d+$/m.test(output);
  const failed = tests.filter(
    (text, index) => /^not ok \d+ (?!- |.*# TODO)/m.test(text) || (cutShort && index === tests.length - 1),
  );
  return { names: failed.map((text) => text.split('\n')[0] ?? ''), cutShort };
}

export function readFailures(output: string): Failures {
  const tape = readTape(output);
  const named = FAILED_TEST.flatMap((pattern) => [...output.matchAll(pattern)].map(([, name = '']) => name));
  return { names: [...new Set([...tape.names, ...named])], cutShort: tape.cutShort || STOPPED.test(output) };
}
