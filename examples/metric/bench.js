import assert from 'node:assert/strict';
import { sort } from './src/sort.js';

const values = Array.from({ length: 1000 }, (_, index) => (index * 617) % 1000);
let comparisons = 0;
const sorted = sort(values, (a, b) => {
  comparisons++;
  return a - b;
});

// A benchmark that checks its result cannot be won by doing less.
assert.deepEqual(sorted, [...values.keys()]);
console.log(`comparisons: ${comparisons.toLocaleString('en')}`);
