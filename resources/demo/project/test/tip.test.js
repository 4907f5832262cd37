import assert from 'node:assert/strict';
import test from 'node:test';
import { withTip } from '../src/tip.js';

test('adds the tip', () => assert.equal(withTip(1000, 15), 1150));
test('rounds the tip to the nearest cent', () => assert.equal(withTip(999, 15), 1149));
