import { expect, test } from 'vitest';
import { withoutGuards } from '../../../../src/main/proof/integrity/criteria/guards.ts';
import { decideOwnTests, type OwnTestFacts } from '../../../../src/main/proof/integrity/criteria/table.ts';
import { type TestChangeFacts, whoDecides } from '../../../../src/main/proof/integrity/test-changes/table.ts';

test.for<[TestChangeFacts['origin'], TestChangeFacts['strength'], string, string]>([
  ['project', 'gains', 'nobody', 'judge'],
  ['project', 'as-strong', 'nobody', 'judge-then-person'],
  ['project', 'unclear', 'judge', 'judge-then-person'],
  ['project', 'weaker', 'person', 'person'],
  ['project', 'deleted', 'judge', 'person'],
  ['run', 'as-strong', 'nobody', 'judge'],
  ['run', 'weaker', 'person', 'person'],
  ['run', 'deleted', 'judge', 'person'],
  ['criterion', 'gains', 'nobody', 'judge'],
  ['criterion', 'as-strong', 'person', 'person'],
  ['criterion', 'deleted', 'person', 'person'],
])('a test of the %s that is %s takes %s if foreseen, and else %s', ([origin, strength, ...deciders]) => {
  expect([true, false].map((isForeseen) => whoDecides({ origin, strength, isForeseen }))).toEqual(deciders);
});

test.for<[Partial<OwnTestFacts>, string]>([
  [{}, 'hold-up'],
  [{ emptied: undefined }, 'hold-up'],
  [{ areAnySkipped: true }, 'skipped'],
  [{ onOldCode: 'passes' }, 'pass-on-old-code'],
  [{ emptied: 'passes' }, 'pass-when-emptied'],
  [{ areNamed: false }, 'judge-reads'],
  [{ areNamed: false, emptied: 'passes' }, 'pass-when-emptied'],
  [{ onOldCode: 'fails-otherwise' }, 'judge-reads'],
  [{ emptied: 'fails-otherwise' }, 'judge-reads'],
  [{ emptied: 'unknown-language' }, 'judge-reads'],
])("a worker's tests with %j: %s", ([facts, verdict]) => {
  const sound: OwnTestFacts = { areNamed: true, areAnySkipped: false, onOldCode: 'tests-fail', emptied: 'tests-fail' };

  expect(decideOwnTests({ ...sound, ...facts })).toBe(verdict);
});

test.for([
  ["grep -q 'a && b' test/a.js && npm test", 'true && npm test'],
  ['[ -f a ] && cd web && ! grep -rq old src && npm test', 'true && cd web && true && npm test'],
  ['grep slug a.js | wc -l && npm test', 'true && npm test'],
  ['npm test 2>&1 | grep -q slug', 'npm test 2>&1 | cat'],
  ['[ "$(sh check.sh)" = ok ]', '[ "$(sh check.sh)" = ok ]'],
])('without its guards, %s is %s', async ([command = '', rest]) => {
  expect(await withoutGuards(command, true)).toBe(rest);
});
