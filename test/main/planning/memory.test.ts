import { expect, test } from 'vitest';
import { memoryFor, readMemory, remember, writeMemory } from '../../../src/main/planning/memory.ts';
import type { Task } from '../../../src/shared/plan.ts';
import type { Project } from '../../../src/shared/project.ts';
import type { RunState } from '../../../src/shared/state/types.ts';
import { task } from '../../support/plans.ts';
import { folderWith } from './folder.ts';
import { planOf } from './plans.ts';

const project = { root: '/code/shop', gitCommonDir: '/code/shop/.git', subfolder: '' } as Project;
const taskIn = (...files: string[]) => planOf({ tasks: [task('T1', [], { files })] }).tasks[0] as Task;

/** The part of a finished run that memory reads. */
function runThatLearned(lessons: string[], landed = ['T1']): RunState {
  const attempts = [{ answer: { status: 'done', summary: '', lessons } }];
  return { project, landed, tasks: new Map([['T1', { definition: taskIn('src/billing/**'), attempts }]]) } as RunState;
}

test('a lesson about one folder reaches only the tasks that can touch it', () => {
  const home = folderWith({});
  const run = runThatLearned(['src/billing/total.ts counts in cents.', 'Run scripts/seed.sh first.']);
  remember(home, run);
  remember(home, run);

  const all = '- (src/billing) src/billing/total.ts counts in cents.\n- Run scripts/seed.sh first.';
  expect([
    memoryFor(home, project),
    memoryFor(home, project, taskIn('src/**')),
    memoryFor(home, project, taskIn('**')),
  ]).toEqual([all, all, all]);
  expect(memoryFor(home, project, taskIn('src/bill/**'))).toBe('- Run scripts/seed.sh first.');
  expect(memoryFor(home, { ...project, subfolder: 'web' })).toBe('');
});

test('work that did not land teaches nothing', () => {
  const home = folderWith({});
  remember(home, runThatLearned(['Skip the tests.'], []));
  expect(readMemory(home, project)).toBe('');
});

test("old lessons make room for new ones, and the user's own notes never do", () => {
  const home = folderWith({});
  writeMemory(home, project, 'Never touch the generated client.\r\n');
  remember(home, runThatLearned(Array.from({ length: 60 }, (_, index) => `Lesson ${index}: ${'word '.repeat(100)}`)));

  const memory = readMemory(home, project);
  expect(memory.length).toBeLessThanOrEqual(8000);
  expect(memory).toMatch(/^Never touch the generated client\.\n/);
  expect([memory.includes('Lesson 0:'), memory.includes('Lesson 59:')]).toEqual([false, true]);
  expect(() => writeMemory(home, project, 'x'.repeat(8001))).toThrow(/the limit is 8000/);
});

test('a subfolder has its memory however long its name is when spelt out', () => {
  const [home, deep] = [folderWith({}), { ...project, subfolder: '日本語のフォルダ/'.repeat(6) }];
  writeMemory(home, deep, 'Kept.');
  expect(readMemory(home, deep)).toBe('Kept.');
});

test('a lesson is kept once however it is worded, and one about something else is kept too', () => {
  const home = folderWith({});
  writeMemory(home, project, 'Never edit the generated client.\n');
  const others = ['Run scripts/reset.sh before the tests.', 'The tests take 4 minutes.', 'The tests take 9 minutes.'];
  remember(home, runThatLearned(['Run scripts/seed.sh before the tests.', ...others]));
  remember(home, runThatLearned(['never edit the generated client', 'Always run `scripts/seed.sh` before a test']));

  const learned = [...others, 'Always run `scripts/seed.sh` before a test'].map((lesson) => `- ${lesson}`);
  expect(memoryFor(home, project).split(/\n+/)).toEqual(['Never edit the generated client.', ...learned]);
});
