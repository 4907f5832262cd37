import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toSeconds } from '../src/duration.js';

test('reads one unit', () => assert.equal(toSeconds('2m'), 120));
