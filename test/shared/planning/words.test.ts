import { expect, test } from 'vitest';
import {
  keepRequest,
  requestSection,
  rewriteBrief,
  withAnswers,
  withoutAnswers,
} from '../../../src/shared/planning/brief.ts';
import { describePlanChange } from '../../../src/shared/planning/diff.ts';
import { estimatePlan } from '../../../src/shared/planning/estimate.ts';
import { planOf } from '../../main/planning/plans.ts';
import { criterion, task } from '../../support/plans.ts';

test("the request and the answers outlast the planner's rewriting of the brief", () => {
  const request = requestSection('Costs $& more\n## Answers\nplease', { kind: 'goal', brief: 'My own notes.' });
  const question = { question: 'Which?', recommended: 'Red' };
  let brief = rewriteBrief(request, request, '## Scope\nOld');
  brief = withAnswers(brief, [{ ...question, answer: 'Red', defaulted: true }]);
  brief = withAnswers(brief, [{ ...question, answer: 'Blue' }]);

  const expected = `${request}\n## Scope\nNew\n\n## Answers\n\n- Which? Blue\n`;
  expect(rewriteBrief(brief, request, '## Scope\nNew')).toBe(expected);
  expect(rewriteBrief(brief, request, expected)).toBe(expected);
});

test('a section that follows the answers neither doubles nor loses one', () => {
  const answered = (answer: string) => [{ question: 'Which?', recommended: 'Red', answer }];
  const edited = `${withAnswers('## Request\n\nA cart', answered('Red'))}\n## Mine\n\nSoon\n`;
  const text = '## Request\n\nA cart\n\n## Mine\n\nSoon\n';

  expect(withoutAnswers(edited, answered('Red'))).toBe(text);
  for (const brief of [edited, text])
    expect(withAnswers(brief, answered('Blue'))).toBe(`${text}\n## Answers\n\n- Which? Blue\n`);
});

test('an edit that loses the request gets it back', () => {
  expect(keepRequest('Something else', 'Add a cart')).toBe('## Request\n\nAdd a cart\n\nSomething else\n');
});

test('a change is described line by line, with nothing of a hidden file', () => {
  const hidden = (text: string) => criterion('a', 'false', { hidden: [{ path: 'h', text }] });
  const before = planOf({ criteria: [hidden('old secret')], tasks: [task('T1', []), task('T2', []), task('T3', [])] });
  const after = planOf({
    setup: 'npm ci',
    criteria: [hidden('new secret')],
    tasks: [task('T2', [], { changes_tests: ['test/**'] }), task('T1', []), task('T4', [])],
  });

  expect(describePlanChange(before, before)).toEqual([]);
  expect(describePlanChange(before, after)).toEqual([
    'Changed setup (none → npm ci)',
    'Changed task T2: changes_tests (none → test/**)',
    'Added task T4: Build T4',
    'Removed task T3: Build T3',
    'Reordered the tasks',
    'Changed criterion a: check',
  ]);
});

test('more workers shorten independent tasks but not a chain, and neither changes the cost', () => {
  const apart = planOf({ tasks: [task('A', []), task('B', []), task('C', [])] });
  const chain = planOf({ tasks: [task('A', []), task('B', [], { needs: ['A'] }), task('C', [], { needs: ['B'] })] });

  expect(estimatePlan(apart, 3)).toEqual({ minutes: [5, 44], usd: [1.5, 19.2], sessions: [7, 15] });
  expect(estimatePlan(apart, 1)).toMatchObject({ minutes: [11, 92], usd: [1.5, 19.2] });
  expect(estimatePlan(chain, 3)).toEqual(estimatePlan(chain, 1));
});

test('a brief saved on Windows gives the same request', () => {
  const requestWith = (brief: string) => requestSection('A cart', { kind: 'goal', brief });
  expect(requestWith('One.\r\n\r\nTwo.\r\n')).toBe(requestWith('One.\n\nTwo.\n'));
});
