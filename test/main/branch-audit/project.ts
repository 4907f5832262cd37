const head =
  "const { test } = require('node:test');\nconst { equal } = require('node:assert');\nconst { add } = require('../add.js');\n";

export const testFile = (...tests: string[]): string => `${head}${tests.join('\n')}\n`;
export const SMALL = "test('adds', () => equal(add(1, 2), 3));";
export const NEGATIVE = "test('adds below zero', () => equal(add(-1, -2), -3));";

export const manifest = (scripts: object): string => JSON.stringify({ name: 'sums', scripts });

export const SUMS = {
  'package.json': manifest({ test: 'node --test' }),
  'add.js': 'exports.add = (a, b) => a + b;\n',
  'test/add.test.js': testFile(SMALL, NEGATIVE),
};

export const SKIPS_A_TEST = { 'test/add.test.js': testFile(SMALL, NEGATIVE.replace('test(', 'test.skip(')) };
