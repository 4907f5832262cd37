import { expect, test } from 'vitest';
import { confineReplan, replanProblem } from '../../../src/main/planning/replan.ts';
import { criterion, task } from '../../support/plans.ts';
import { planOf } from './plans.ts';

const approved = task('T2', ['a', 'unseen'], {
  changes_tests: ['test/a.js'],
  critical: true,
  stop_if: ['It is gone'],
});
const sealed = planOf({
  criteria: [criterion('a', 'false'), criterion('unseen', 'false', { hidden: [{ path: 'h', text: 'secret' }] })],
  tasks: [task('T1', [], { changes_tests: ['test/landed.js'] }), approved],
});
const confine = (...tasks: object[]) => confineReplan(sealed, planOf({ tasks }).tasks, new Set(['T2']));

test('a split keeps every safeguard, and widens no permission to change tests', () => {
  const { plan, warnings } = confine(
    task('T1', [], { brief: 'Rewritten' }),
    task('T2a', [], { changes_tests: ['test/a.js', 'test/landed.js'], model: 'other' }),
    task('T2', [], { needs: ['T2a'], proves: ['a'], changes_tests: ['test/**'] }),
  );

  expect(plan.tasks).toMatchObject([
    sealed.tasks[0] ?? {},
    { id: 'T2a', changes_tests: ['test/a.js'], model: undefined },
    { id: 'T2', needs: ['T2a'], proves: ['a', 'unseen'], changes_tests: [], critical: true, stop_if: ['It is gone'] },
  ]);
  expect(plan.criteria).toEqual(sealed.criteria);
  expect(warnings).toEqual([expect.stringContaining('test/landed.js'), expect.stringContaining('test/**')]);
  expect(replanProblem(sealed, plan)).toBeUndefined();
});

test.each([
  [['test/**', '!test/core.js'], ['test/**'], ['test/**', '!test/core.js']],
  [['test/**', '!test/core.js'], ['!test/core.js'], []],
  [['test/a*', '!test/core.js'], ['test/*', '!test/core.js'], []],
  [['!test/a.js', '!test/b.js'], ['!test/a.js'], []],
  [['!test/a.js'], ['!test/a.js'], ['!test/a.js']],
])('with %j approved, asking for %j gives %j: an exception is neither dropped nor left alone', (given, asked, got) => {
  const { plan } = confineReplan(
    planOf({ tasks: [task('T1', [], { changes_tests: given })] }),
    planOf({ tasks: ['T1', 'new'].map((id) => task(id, [], { changes_tests: asked })) }).tasks,
    new Set(['T1']),
  );

  expect(plan.tasks.map(({ changes_tests }) => changes_tests)).toEqual([got, got]);
});

test('a task cannot be moved out from behind a checkpoint', () => {
  const tasks = [task('T1', [], { checkpoint: true }), task('T2', []), task('T3', [], { needs: ['T1', 'T2'] })];

  const { plan } = confineReplan(planOf({ tasks }), planOf({ tasks: [task('T3', [])] }).tasks, new Set(['T3']));

  expect(plan.tasks.at(-1)).toMatchObject({ id: 'T3', needs: ['T1'] });
});

test.each([
  [[task('T3', ['a'])], /Missing: T2/],
  [[task('T2', [])], /None proves: a/],
  [[task('T2', ['a'], { needs: ['T3'] }), task('T3', [], { needs: ['T2'] })], /cycle/],
])('a replan to %j goes back to the planner', (tasks, problem) => {
  expect(replanProblem(sealed, confine(...tasks).plan)).toMatch(problem);
});

test('a replan shares out the escapes that the user allowed, and allows no other', () => {
  const approved = planOf({ tasks: [task('T1', [], { allow_escapes: ['CI'] })] });
  const { tasks } = planOf({ tasks: ['T1', 'new'].map((id) => task(id, [], { allow_escapes: ['CI', 'NODE_ENV'] })) });

  const { plan } = confineReplan(approved, tasks, new Set(['T1']));

  expect(plan.tasks.map(({ allow_escapes }) => allow_escapes)).toEqual([['CI'], ['CI']]);
});
