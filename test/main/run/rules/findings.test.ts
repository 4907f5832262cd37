import { expect, test } from 'vitest';
import { mergeFindings } from '../../../../src/main/run/rules/findings.ts';
import type { Finding } from '../../../../src/shared/state/types.ts';

const earlier: Finding = { id: 'F1', status: 'open', severity: 'major', file: 'a.js', scenario: 'Empty input throws.' };
const standing = (findings: Finding[]) => findings.map(({ id, severity, status }) => `${id} ${severity} ${status}`);

test('a finding that the re-review does not repeat is fixed', () => {
  expect(standing(mergeFindings([earlier], [], ['a.js']))).toEqual(['F1 major fixed']);
});

test('a finding that is repeated in other words, with its id, stays open', () => {
  const again = { severity: 'major', scenario: 'It still throws.', earlier: 'F1' } as const;
  expect(standing(mergeFindings([earlier], [again], []))).toEqual(['F1 major open']);
});

test('in a re-review, only a blocker counts outside the fix and the earlier findings', () => {
  const reported = [
    { severity: 'major', file: './src/b.js', scenario: 'In the fix.' },
    { severity: 'major', file: 'c.js', scenario: 'Elsewhere.' },
    { severity: 'blocker', file: 'd.js', scenario: 'Elsewhere, and grave.' },
  ] as const;
  expect(standing(mergeFindings([earlier], [...reported], ['app/src/b.js'])).slice(1)).toEqual([
    'F2 major open',
    'F3 minor open',
    'F4 blocker open',
  ]);
});

test('a dismissed finding cannot be raised again', () => {
  expect(standing(mergeFindings([{ ...earlier, status: 'dismissed' }], [earlier], ['a.js']))).toEqual([
    'F1 major dismissed',
  ]);
});
