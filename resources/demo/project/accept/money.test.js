import assert from 'node:assert/strict';
import test from 'node:test';
import { formatMoney } from '../src/money.js';

test('writes cents as dollars', () => assert.equal(formatMoney(123405), '$1,234.05'));
