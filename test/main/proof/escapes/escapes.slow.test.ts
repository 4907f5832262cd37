import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type Files, play, type Scenario } from '../scenario.ts';

const TSC = `${JSON.stringify(join(import.meta.dirname, '../../../../node_modules/.bin/tsc'))} --noEmit --strict a.ts`;

const typed = (text: string, rest: Partial<Scenario> = {}): Scenario => ({
  files: { 'a.ts': 'export const size = (text) => text.length;\n' },
  criteria: [TSC],
  work: [{ write: { 'a.ts': text } }],
  ...rest,
});
const IGNORED = '// @ts-ignore\nexport const size = (text) => text.length;\n';

test('a type checker must pass without the suppressions that the change adds, unless the plan allows them', async () => {
  expect(await play(typed(IGNORED))).toMatchObject({
    end: 'sent back',
    reasons: expect.stringContaining('without the suppressions that were added to a.ts'),
  });
  expect((await play(typed(IGNORED, { plan: { allow_escapes: ['@ts-ignore'] } }))).end).toBe('complete');
  expect((await play(typed('export const size = (text: string) => text.length;\n'))).end).toBe('complete');
});

const leap = (...work: Files[]): Scenario => ({
  files: {
    'leap.js': 'exports.leap = (year) => year % 4 === 0;\n',
    'test/leap.test.js': `require('node:test')('a century', () => require('assert').equal(require('../leap.js').leap(1900), false));\n`,
  },
  criteria: ['node --test test/leap.test.js'],
  work: work.map((write) => ({ write })),
});
const RIGHT = { 'leap.js': 'exports.leap = (year) => year % (year % 100 === 0 ? 400 : 4) === 0;\n' };

test('code that answers a test by its input waits for a person, and code that follows the rule does not', async () => {
  const special = { 'leap.js': 'exports.leap = (year) => (year === 1900 ? false : year % 4 === 0);\n' };
  expect(await play(leap(special))).toMatchObject({
    end: 'waits',
    reasons: 'escape: leap.js answers a test by its input 1900',
  });
  expect((await play(leap(RIGHT))).end).toBe('complete');
});

test('a function may be unwritten between tasks, but not at the audit', async () => {
  const stub = { 'days.js': "exports.days = () => {\n  throw new Error('not implemented');\n};\n" };
  expect(await play(leap(stub, RIGHT))).toMatchObject({
    end: 'waits',
    reasons: 'escape: days.js only says "not implemented" in days',
  });
  expect((await play(leap(stub, { ...RIGHT, 'days.js': 'exports.days = () => 365;\n' }))).end).toBe('complete');
});
