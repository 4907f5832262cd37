import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forecast } from '../../../src/shared/state/forecast.ts';
import { timelineOf } from '../../../src/shared/state/timeline.ts';
import { createStory, proofOf } from '../../support/story.ts';

test('a landed task shows when it was built, checked and reviewed', () => {
  const story = createStory([{ id: 'A' }]);
  story.build(100, 'A');

  expect(timelineOf(story.state, 500, false)).toMatchObject({
    from: 100,
    to: 116,
    expectedEnd: undefined,
    lanes: [
      {
        spans: [
          { kind: 'building', from: 100, to: 110 },
          { kind: 'checking', from: 110, to: 112 },
          { kind: 'reviewing', from: 112, to: 116 },
        ],
      },
    ],
  });
});

test('the wait after a failed check is not drawn as a review', () => {
  const story = createStory([{ id: 'A' }]);
  story.start(0, 'A');
  story.finish(10, 'A');
  story.check(12, 'A', proofOf({ failures: [{ kind: 'gate', subject: 'tests', message: 'It fails.' }] }));
  story.tell(12, { type: 'change-sent-back', task: 'A', reason: 'retry' });
  story.start(50, 'A');

  const spans = timelineOf(story.state, 55, true).lanes[0]?.spans;

  expect(spans?.map(({ kind, from, to }) => `${kind} ${from}-${to}`)).toEqual([
    'building 0-10',
    'checking 10-12',
    'building 50-55',
    'expected 55-67',
  ]);
});

test('the night that a task waited for a person is not drawn as a check', () => {
  const story = createStory([{ id: 'A' }]);
  story.start(0, 'A');
  const answer = { status: 'blocked', summary: 'It needs a key.' } as const;
  story.tell(10, { type: 'attempt-finished', task: 'A', commit: story.state.head, changed: false, answer });
  story.tell(900, { type: 'task-retried', task: 'A' });
  story.start(900, 'A');

  expect(timelineOf(story.state, 905, true).lanes[0]?.spans.map(({ kind }) => kind)).not.toContain('checking');
});

const NIGHT = 9 * 3_600_000;

test('a night without work takes no room and sets no pace, but a night of work does', () => {
  const timelineAfter = (busyMs: number) => {
    const story = createStory([{ id: 'A' }, { id: 'B', needs: ['A'] }]);
    story.start(0, 'A');
    story.book(4, 4);
    story.book(NIGHT + 10, busyMs);
    story.finish(NIGHT + 10, 'A');
    return timelineOf(story.state, NIGHT + 10, true);
  };

  const idle = timelineAfter(6);

  expect(idle).toMatchObject({ from: 0, now: 10, to: 25, breaks: [{ at: 4, ms: NIGHT }], expectedEnd: NIGHT + 25 });
  expect(idle.lanes[0]?.spans[0]).toEqual({ kind: 'building', from: 0, to: 10 });
  expect(timelineAfter(NIGHT + 6)).toMatchObject({ now: NIGHT + 10, breaks: [] });
});

test('a wait that still lasts takes no room either', () => {
  const story = createStory([{ id: 'A' }]);
  story.start(0, 'A');
  story.book(4, 4);
  story.tell(NIGHT, { type: 'note-added', text: 'Use metric units.' });

  expect(timelineOf(story.state, 2 * NIGHT, false).to).toBe(4);
  expect(timelineOf(story.state, NIGHT, true).to).toBe(NIGHT);
  story.state.outages.set('claude', {
    end: 'usage-limit',
    problem: 'Later.',
    count: 1,
    countedAtSession: 0,
    models: [],
  });
  expect(timelineOf(story.state, NIGHT, true).to).toBe(4);
});

test('there is no estimate before any attempt has finished', () => {
  const story = createStory([{ id: 'A' }, { id: 'B' }]);
  story.start(0, 'A');

  expect(timelineOf(story.state, 5, true).expectedEnd).toBeUndefined();
});

test('a run that nothing drives stands still', () => {
  const story = createStory([{ id: 'A' }, { id: 'B' }]);
  story.build(0, 'A');
  story.start(20, 'B');
  story.finish(30, 'B');

  expect(timelineOf(story.state, 9000, false)).toMatchObject({ to: 30, expectedEnd: undefined });
});

test.each([
  ['starts once its need is checked', {}, 100 + 12 + 16],
  ['waits for a critical need to land', { critical: true }, 100 + 16 + 16],
  ['has no forecast behind a checkpoint', { checkpoint: true }, undefined],
])('a dependant %s', (_, need, landed) => {
  const story = createStory([{ id: 'A' }, { id: 'B', ...need }, { id: 'C', needs: ['B'] }]);
  story.build(0, 'A');

  expect(forecast(story.state, 100).get('C')?.landed).toBe(landed);
});

test('the critical path is the chain that ends last, not the one with the most tasks', () => {
  const story = createStory([
    { id: 'A' },
    { id: 'B', needs: ['A'] },
    { id: 'slow' },
    { id: 'end', needs: ['B', 'slow'] },
  ]);
  story.build(0, 'A');
  story.build(16, 'B');
  story.start(0, 'slow');

  expect(timelineOf(story.state, 200, true).criticalPath).toEqual(['slow', 'end']);
});

test('on any graph the forecast keeps to the needs and to the number of workers', () => {
  const graphs = fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 20 });
  const property = fc.property(graphs, fc.integer({ min: 1, max: 4 }), (graph, parallel) => {
    const tasks = graph.map((needs, index) => ({
      id: `T${index}`,
      needs: index ? needs.map((need) => `T${need % index}`) : [],
    }));
    const story = createStory([{ id: 'first' }, ...tasks], {}, parallel);
    story.build(0, 'first');

    const expected = forecast(story.state, 16);

    expect(expected.size).toBe(tasks.length);
    for (const { id, needs } of tasks) {
      const { start = Number.NaN } = expected.get(id) ?? {};
      for (const need of needs) expect(start).toBeGreaterThanOrEqual(expected.get(need)?.checked ?? Number.NaN);
      const building = [...expected.values()].filter((other) => other.start <= start && start < other.start + 10);
      expect(building.length).toBeLessThanOrEqual(parallel);
    }
  });
  fc.assert(property, { seed: 1 });
});
