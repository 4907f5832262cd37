import type { TestResult, TestResults, TestStatus } from '../types.ts';
import { markUnfinished } from '../unfinished.ts';
import { isFileName } from './file-name.ts';

const POINT = /^( *)(not )?ok\b(?: +(\d+))?(?: +-)?(?: +(.*))?$/;
const DIRECTIVE = /(?:^|\s)#\s*(skip|todo|expected failure)/i;
const TAPE_SUMMARY = /^# (tests|pass|fail|skip|todo) +\d+$|^# ok$/;

interface Point {
  depth: number;
  name: string;
  status: TestStatus;
  /** The YAML block under it. */
  details: string;
  /** The last comment above it, which in tape's output is the test's name. */
  heading?: { name: string };
}

function parsePoints(lines: string[]): Point[] {
  const points: Point[] = [];
  let heading: Point['heading'];
  let blockEnd: string | undefined;
  for (const [index, line] of lines.entries()) {
    const last = points.at(-1);
    const point = POINT.exec(line);
    if (blockEnd !== undefined && last) {
      if (line === blockEnd) blockEnd = undefined;
      else last.details += `${line.trim()}\n`;
    } else if (/^ +---$/.test(line) && POINT.test(lines[index - 1] ?? '')) blockEnd = line.replace('---', '...');
    else if (point && !line.includes('\t')) {
      const [, indent = '', not, , text = ''] = point;
      const name = text.replace(/(^|\s+)#\s*(skip|todo|time=|expected failure).*/i, '').replace(/\\([#\\])/g, '$1');
      const status = DIRECTIVE.test(text) ? 'skipped' : not ? 'failed' : 'passed';
      points.push({ depth: indent.length, name, status, details: '', heading });
    } else if (line.startsWith('# ') && !TAPE_SUMMARY.test(line)) {
      heading = { name: line.slice(2).replace(/^(SKIP|TODO) /, '') };
      if (line.startsWith('# SKIP ')) points.push({ depth: 0, name: '', status: 'skipped', details: '', heading });
    }
  }
  return points;
}

/** tape reports assertions, whose names repeat and change; the test is the comment above them. */
function groupByHeading(points: Point[]): TestResult[] {
  const tests = new Map<object, TestResult>();
  for (const point of points) {
    const test = tests.get(point.heading ?? point) ?? { name: (point.heading ?? point).name, status: point.status };
    if (point.status === 'failed' || test.status === 'skipped') test.status = point.status;
    tests.set(point.heading ?? point, test);
  }
  return [...tests.values()];
}

/** A parent's line comes after its children's, so names are put together from the end. */
function nest(points: Point[]): Omit<TestResults, 'runner'> {
  const tests: TestResult[] = [];
  const broken: string[] = [];
  let parents: Point[] = [];
  for (const point of points.toReversed()) {
    parents = [...parents.filter(({ depth }) => depth < point.depth), point];
    const name = parents
      .map((parent) => parent.name)
      .filter((title) => !isFileName(title))
      .join(' > ');
    if (!/^type: 'suite'$/m.test(point.details) && !isFileName(point.name))
      tests.push({ name: name || '(unnamed)', status: point.status });
    else if (point.status === 'failed' && !point.details.includes('subtestsFailed')) broken.push(name || point.name);
  }
  return { tests: tests.reverse(), broken };
}

export function readTap(lines: string[]): TestResults[] {
  const starts = lines.flatMap((line, index) => (index === 0 || /^TAP version \d+/.test(line) ? [index] : []));
  return starts
    .map((start, index) => lines.slice(start, starts[index + 1]))
    .filter((stream) => stream.some((line) => /^(TAP version \d+|1\.\.\d+)/.test(line)))
    .map((stream) => {
      const points = parsePoints(stream);
      if (
        stream.some((line) => /^# duration_ms /.test(line)) ||
        points.some(({ details }) => /^duration_ms:/m.test(details))
      ) {
        const results = { runner: 'node:test', ...nest(points) };
        return stream.some((line) => line.startsWith('1..')) ? results : markUnfinished(results);
      }
      const isTape =
        stream.some((line) => /^# pass {2}\d+$/.test(line)) ||
        (stream[0] === 'TAP version 13' &&
          /^# (?!Subtest)/.test(stream[1] ?? '') &&
          !stream.some((line) => /^1\.\./.test(line)));
      if (isTape) return { runner: 'tape', tests: groupByHeading(points), broken: [] };
      const planned = Number(stream.map((line) => /^1\.\.(\d+)/.exec(line)?.[1]).find(Boolean) ?? Infinity);
      const results = { runner: 'tap', ...nest(points) };
      return points.length < planned ? markUnfinished(results) : results;
    });
}
