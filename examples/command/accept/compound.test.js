import assert from 'node:assert/strict';
import { test } from 'node:test';
import { toSeconds } from '../src/duration.js';

test('adds up several units', () => assert.equal(toSeconds('1h30m'), 5400));
