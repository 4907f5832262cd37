import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sort } from '../src/sort.js';

test('sorts by the comparison', () => {
  const sorted = sort(['ccc', 'a', 'bb', 'd'], (a, b) => a.length - b.length);
  assert.deepEqual(sorted, ['a', 'd', 'bb', 'ccc']);
});
