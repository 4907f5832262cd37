import { expect, test } from 'vitest';
import { next } from '../../../../src/main/run/rules/next.ts';
import { decide } from '../../../../src/main/run/rules/requests.ts';
import type { RunEvent } from '../../../../src/shared/events.ts';
import type { Failure } from '../../../../src/shared/evidence.ts';
import type { Plan } from '../../../../src/shared/plan.ts';
import type { Request } from '../../../../src/shared/requests.ts';
import { pendingActions } from '../../../../src/shared/state/pending-actions.ts';
import { sealedOf, taskOf } from '../../../../src/shared/state/select.ts';
import { criterion } from '../../../support/plans.ts';
import { createStory, proofOf } from '../../../support/story.ts';

const failureOf = (subject: string): Failure => ({ kind: 'criterion', subject, message: `${subject} fails.` });
const HOLD = { id: 'H', kind: 'test-change' as const, title: 'A test', reason: '', files: ['a.test.js'], diff: '' };

function storyOf(tasks: object[], rest?: object) {
  const story = createStory(tasks, { criteria: [criterion('a', 'a'), criterion('b', 'b')], ...rest });
  const { state, tell } = story;
  const ask = (request: Request) => tell(0, ...decide(state, request));
  return {
    ...story,
    ask,
    amend: (change: (plan: Plan) => Partial<Plan>) =>
      ask({ type: 'amend', plan: { ...sealedOf(state).plan, ...change(sealedOf(state).plan) } }),
    decideOnce: () => tell(0, ...(next(state, 0).find((step) => step.kind === 'record')?.events ?? [])),
    answer(task: string, status: 'done' | 'blocked', changed: boolean, command?: string) {
      story.start(0, task);
      const event: RunEvent = {
        type: 'attempt-finished',
        task,
        commit: 'c',
        changed,
        answer: { status, summary: 'It must stay.', command },
      };
      tell(0, event);
    },
  };
}
const rewordA = ({ criteria }: Plan) => ({
  criteria: criteria.map((each) => (each.id === 'a' ? { ...each, statement: 'Other' } : each)),
});

test('an amendment reopens the tasks that it concerns, and rechecks only work that could land', () => {
  const story = storyOf(
    ['tried', 'crashed', 'untouched'].map((id) => ({ id, proves: ['a'] })).concat({ id: 'other', proves: ['b'] }),
  );
  story.answer('tried', 'blocked', true);
  story.answer('untouched', 'blocked', false);
  story.answer('other', 'blocked', true);
  story.start(0, 'crashed');
  story.tell(0, {
    type: 'attempt-finished',
    task: 'crashed',
    commit: 'c',
    changed: true,
    problem: 'Markers are left.',
  });

  story.amend(rewordA);

  expect([...story.state.tasks.values()].map(({ phase }) => phase)).toEqual([
    'checking',
    'waiting',
    'waiting',
    'blocked',
  ]);
});

test("a fix's brief loses the failure of a check that is gone, and a fix with nothing left is withdrawn", () => {
  const story = storyOf([{ id: 'T1' }], { criteria: ['a', 'b', 'c'].map((id) => criterion(id, id)) });
  const without = (gone: string) =>
    story.amend(({ criteria }) => ({ criteria: criteria.filter(({ id }) => id !== gone) }));
  story.build(0, 'T1');
  story.audit(proofOf({ failures: [failureOf('a'), failureOf('b')] }));
  story.decideOnce();
  const fix = taskOf(story.state, 'FIX1');
  expect(fix.definition.brief).toContain('a fails.');

  without('a');
  expect(fix.definition).toMatchObject({ proves: ['b'], brief: expect.not.stringContaining('a fails.') });
  expect(fix.definition.brief).toContain('b fails.');

  without('b');
  expect(fix).toMatchObject({ phase: 'dropped', withdrawn: true });
});

const SEND_BACKS: Record<string, Request> = {
  hold: { type: 'decide-hold', hold: 'H', accept: false },
  manual: { type: 'decide-criterion', criterion: 'm', accept: false },
  checkpoint: { type: 'decide-checkpoint', task: 'T1', accept: false },
};

function sentBack(kind: string) {
  const tasks =
    kind === 'checkpoint'
      ? [
          { id: 'T1', checkpoint: true },
          { id: 'T2', needs: ['T1'] },
        ]
      : [{ id: 'T1' }];
  const story = storyOf(
    tasks,
    kind === 'manual' ? { criteria: [{ id: 'm', statement: 'Nice', check: { kind } }] } : {},
  );
  story.build(0, 'T1', proofOf({ holds: kind === 'hold' ? [HOLD] : [] }));
  story.audit(proofOf());
  story.ask(SEND_BACKS[kind] as Request);
  expect(pendingActions(story.state)).toEqual([]);
  return story;
}

test.each(Object.keys(SEND_BACKS))('a %s that was sent back returns if the worker refuses, or is skipped', (kind) => {
  for (const status of ['blocked', 'done'] as const) {
    const story = sentBack(kind);
    story.answer('FIX1', status, false);
    story.decideOnce();
    expect(pendingActions(story.state)).toMatchObject([{ kind, objection: 'It must stay.' }]);
  }
  const story = sentBack(kind);
  story.answer('FIX1', 'blocked', false, 'vault login');
  story.decideOnce();
  expect(pendingActions(story.state)).toMatchObject([{ kind: 'blocked' }]);
  story.ask({ type: 'skip-task', task: 'FIX1' });
  expect(pendingActions(story.state)).toMatchObject([{ kind, objection: undefined }]);
});
