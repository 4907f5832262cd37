import { describe, expect, test } from 'vitest';
import { importOf, shape } from './import-of.ts';

test('Ralph stories follow their priority, past those that pass', async () => {
  const story = (id: string, priority: number, passes = false) => ({
    id,
    title: id,
    priority,
    passes,
    acceptanceCriteria: [`${id} shows`],
  });
  const userStories = [story('US-3', 3), story('US-1', 1), story('US-2', 2, true), story('US-1', 4)];
  const plan = await importOf({ 'scripts/ralph/prd.json': { project: 'Shop', userStories } });

  expect(shape(plan)).toEqual(['US-1:open', 'US-2:done', 'US-3:open<US-1', 'US-1-4:open<US-3']);
  expect(plan).toMatchObject({ format: 'Ralph', goal: 'Shop', warnings: [expect.stringContaining('US-1-4')] });
  expect(plan.tasks[0]?.statements).toEqual(['US-1 shows']);
});

describe('Task Master', () => {
  const task = (id: number | string, status: string, dependencies: unknown[] | null = [], rest = {}) => ({
    id,
    title: `Task ${id}`,
    status,
    dependencies,
    ...rest,
  });
  const files = {
    '.taskmaster/state.json': { currentTag: 'next' },
    '.taskmaster/tasks/tasks.json': {
      master: { tasks: [task(1, 'pending', [2]), task(2, 'pending', [1])] },
      next: {
        tasks: [
          task(1, 'pending', null),
          task('2', 'done', [1]),
          task(3, 'cancelled'),
          task(4, 'deferred', ['2', 3, 99]),
          task(5, 'review', [], { subtasks: [task(1, 'pending', ['4.2']), task(2, 'pending', [1])] }),
        ],
      },
    },
  };

  test('takes the current tag, and reports what it could not carry over', async () => {
    const plan = await importOf(files);
    expect(shape(plan)).toEqual(['1:open', '2:done', '3:dropped', '4:open<1', '5:open<4']);
    expect(plan.warnings).toEqual([
      '4 is marked as deferred.',
      '4 needs 3, which was cancelled.',
      '4 needs 99, which is not in the plan.',
    ]);
  });

  test('an entry of another shape costs none of its neighbours', async () => {
    const tasks = [task(1, 'pending', [], { subtasks: [null, { title: 'A step' }] }), 'Write the docs'];
    const plan = await importOf({ 'tasks.json': { tasks } });
    expect(plan.tasks).toMatchObject([{ brief: expect.stringContaining('A step') }, { title: 'Write the docs' }]);
  });

  test('another tag is named after #, and its cycle is broken aloud', async () => {
    const plan = await importOf(files, '.taskmaster/tasks/tasks.json#master');
    expect(shape(plan)).toEqual(['1:open', '2:open<1']);
    expect(plan.warnings).toEqual([expect.stringContaining('1 needs 2 needs 1')]);
  });
});

describe('GoalBuddy', () => {
  const board = (...tasks: object[]) => ({
    'docs/goals/cart/state.yaml': {
      version: 2,
      goal: { title: 'Cart', oracle: { signal: 'An order goes through' } },
      active_task: 'T002',
      tasks,
    },
    'docs/goals/cart/goal.md': '# Cart\n## Non-Negotiable Constraints\n- Keep the API\n',
  });
  const scout = {
    id: 'T001',
    type: 'scout',
    status: 'done',
    objective: 'Look around',
    receipt: { summary: 'Prices are in cents' },
  };

  test('workers become tasks, and the other entries become context', async () => {
    const plan = await importOf(
      board(
        scout,
        {
          id: 'T004',
          type: 'worker',
          status: 'active',
          objective: 'Model',
          allowed_files: ['src/', 'docs/goals/cart/state.yaml', '/elsewhere/a.js'],
          verify: 'npm test',
          stop_if: ['The schema changes'],
        },
        { id: 'T002', type: 'worker', status: 'blocked', objective: 'Page', allowed_files: null },
      ),
    );

    expect(shape(plan)).toEqual(['T004:open', 'T002:open<T004']);
    expect(plan.tasks[0]).toMatchObject({
      files: ['src/**'],
      commands: ['npm test'],
      stop_if: ['The schema changes'],
      brief: expect.stringContaining('Keep the API'),
    });
    expect(plan.context).toContain('Prices are in cents');
    expect(plan.warnings.join('\n')).toMatch(
      /T001 .*not worker.*\nT002 is marked as blocked.*\nT004 names files outside/,
    );
  });

  test('a fresh board is planned from its charter', async () => {
    const plan = await importOf(
      board(scout, { id: 'T003', type: 'worker', status: 'queued', objective: 'The first slice' }),
      'docs/goals/cart/goal.md',
    );
    expect(plan).toMatchObject({ afresh: true, statements: ['An order goes through'] });
  });
});

test.each([
  ['TASKS.JSON', (tasks: object[]) => ({ tasks })],
  ['state.yaml', (tasks: object[]) => ({ goal: { title: 'A shop' }, active_task: null, tasks })],
])('in %s a status counts in any case, and an unknown one is named', async (name, file) => {
  const entry = (id: string, status: string) => ({ id, status, title: id, type: 'Worker', verify: ['npm test'] });

  const plan = await importOf({ [name]: file([entry('A', 'Done'), entry('B', 'shipped')]) }, name);

  expect(shape(plan)).toEqual(['A:done', 'B:open']);
  expect(plan.warnings).toEqual(['B has the unknown status "shipped", and is taken as open.']);
});
