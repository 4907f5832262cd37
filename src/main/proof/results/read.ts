import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { readJunit } from './junit.ts';
import { readCargoTest } from './output/cargo.ts';
import { readGoTest } from './output/go.ts';
import { readNodeSpec } from './output/node-spec.ts';
import { readPytest, readUnittest } from './output/python.ts';
import { readTap } from './output/tap.ts';
import { readExpectation, readHookReports } from './reports.ts';
import type { TestResults } from './types.ts';

const OUTPUT_READERS = [readTap, readNodeSpec, readCargoTest, readPytest, readUnittest];
const SPEAKS_TAP = /^(tap|bats|prove|ava)$/;

interface FinishedRun {
  output: string;
  /** As given to `instrument`. */
  tmp: string;
  cwd: string;
}

/** The tests that a run named. Undefined where nothing in it could be read. */
export async function readTestResults({ output, tmp, cwd }: FinishedRun): Promise<TestResults | undefined> {
  const expected = readExpectation(tmp);
  const text = stripVTControlCharacters(output);
  const lines = text.split(/\r*\n/);

  const printed = [
    ...OUTPUT_READERS.flatMap((read) => read(lines)),
    ...readGoTest(lines, expected?.goIsVerbose ?? false),
  ];

  // Product code can print anything, so beside a hook's report only the output of another runner of the command counts.
  const reported = readHookReports(tmp);
  const unreported = (expected?.runners ?? []).filter((name) => !reported.some(({ runner }) => runner === name));
  const counts = ({ runner }: TestResults) =>
    reported.length === 0 || unreported.some((name) => name === runner || (runner === 'tap' && SPEAKS_TAP.test(name)));
  const results = [...reported, ...printed.filter(counts)];

  if (results.length === 0 || unreported.some((name) => name === 'maven' || name === 'gradle')) {
    const search = expected?.mayWriteXml ? { folders: [cwd, tmp], since: expected.since } : undefined;
    results.push(...(await readJunit(text, search)));
  }
  return results.length > 0 ? merge(results, cwd) : undefined;
}

function merge(results: TestResults[], cwd: string): TestResults {
  const real = existsSync(cwd) ? realpathSync(cwd) : cwd;
  const withoutCheckout = (text: string) => text.replaceAll(real, '.').replaceAll(cwd, '.');
  const localise = (path: string) =>
    isAbsolute(path) ? relative(path.startsWith(cwd + sep) ? cwd : real, path).replaceAll(sep, '/') : path;
  return {
    runner: [...new Set(results.map(({ runner }) => runner))].join(' + '),
    tests: results
      .flatMap(({ tests }) => tests)
      .map(({ name, file, status }) => ({
        name: withoutCheckout(name),
        ...(file && { file: localise(file) }),
        status,
      })),
    broken: [...new Set(results.flatMap(({ broken }) => broken).map(localise))],
  };
}
