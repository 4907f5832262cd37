import { expect, test } from 'vitest';
import { notesPath, readNotes } from '../../../src/main/run/notes.ts';
import { createBench } from '../../support/bench.ts';
import { criterion, filePlan, task, WRITES_ITS_FILE } from '../../support/plans.ts';

const BLOCKER = { answer: { findings: [{ severity: 'blocker', scenario: 'It is wrong.' }] } };

test('a dependant starts while its need is in review, and is rebased without a second worker when the need changes', async () => {
  const script = {
    worker: { T1: WRITES_ITS_FILE, T2: { sh: 'cp T1.txt T2.txt', signal: 'T2-started' } },
    reviewer: { T1: [{ until: 'T2-started', ...BLOCKER }, {}] },
  };
  using bench = createBench({ plan: filePlan({ T1: {}, T2: { needs: ['T1'] } }), script });

  const { report } = await bench.run({ parallel: 1 });

  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 2 }, { attempts: 1 }] });
  expect(bench.git('log', '--format=%s', `main..${report.branch}`)).toBe('Build T2\nBuild T1');
  expect(['T1', 'T2'].map((id) => bench.git('show', `${report.head}:${id}.txt`))).toEqual(['2', '1']);
});

/** Both workers start from the baseline, and T1 lands first. */
function sideBySide(t1: object, t2: object[]) {
  return {
    worker: { T1: { ...t1, until: 'T2-started' }, T2: t2.map((move) => ({ ...move, signal: 'T2-started' })) },
    reviewer: { T1: {}, T2: { until: 'T1-landed' } },
  };
}

async function runSideBySide(options: Parameters<typeof createBench>[0]) {
  using bench = createBench(options);
  const log = await bench.create({ parallel: 2 });
  const unfollow = log.follow(() => log.state.landed.length && bench.signal('T1-landed'));
  const { report, state } = await bench.drive(log).finally(unfollow);
  const notes = readNotes(notesPath(bench.home, state.id, 'T2'));
  return { report, state, notes, list: bench.git('show', `${report.head}:list.txt`) };
}

const listPlan = {
  goal: 'A list',
  criteria: ['T1', 'T2'].map((id) => criterion(id, `grep -qx ${id} list.txt`)),
  tasks: ['T1', 'T2'].map((id) => task(id, [id])),
};
const adds = { sh: 'echo $GOALPOST_TASK >> list.txt' };

test('a conflict goes to a worker at no strike, and markers that it leaves do not land', async () => {
  const resolves = { write: { 'list.txt': 'start\nT1\nT2\n' } };
  const script = sideBySide(adds, [adds, { write: { 'other.txt': 'x' } }, resolves]);

  const { report, state, list } = await runSideBySide({ files: { 'list.txt': 'start\n' }, plan: listPlan, script });

  expect([report.verdict, list]).toEqual(['COMPLETE', 'start\nT1\nT2']);
  expect(state.tasks.get('T2')?.counts).toMatchObject({ conflicts: 1, strikes: 1 });
  expect(report.tasks[1]?.tried[1]?.failures).toEqual(['Conflict markers are still in list.txt.']);
});

test('a conflict reaches its worker as an unfinished merge with named sides', async () => {
  const looks = {
    sh: `(git status --short --branch; git log --merge --format=%s | sort; git show :2:list.txt :3:list.txt; cat list.txt) > "$GOALPOST_NOTES"
printf 'start\\nT1\\nT2\\n' > list.txt`,
  };
  const script = sideBySide(adds, [adds, looks]);

  const { report, notes } = await runSideBySide({ files: { 'list.txt': 'start\n' }, plan: listPlan, script });

  expect(report.verdict).toBe('COMPLETE');
  expect(notes.trim().split('\n')).toEqual([
    ...['## other-tasks', 'UU list.txt', 'Build T1', 'Build T2', 'start', 'T1', 'start', 'T2'],
    ...['start', '<<<<<<< other-tasks', 'T1', '=======', 'T2', '>>>>>>> your-task'],
  ]);
});

test('a file that git set aside for a folder of the same name does not land', async () => {
  const plan = filePlan({ T1: {}, T2: {} });
  const script = sideBySide({ ...WRITES_ITS_FILE, write: { notes: 'x' } }, [
    { ...WRITES_ITS_FILE, write: { 'notes/more': 'y' } },
    {},
    { sh: 'mv notes~* notes/first' },
  ]);

  const { report } = await runSideBySide({ files: { 'list.txt': '' }, plan, script });

  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 1 }, { attempts: 3 }] });
  expect(report.tasks[1]?.tried[1]?.failures).toEqual([expect.stringMatching(/^Git set notes~\w+ aside/)]);
});

test('however many tasks edit the same lines, none runs out of repairs because others keep landing first', async () => {
  const ids = ['A', 'B', 'C', 'D', 'E', 'F'];
  const merges = { sh: 'echo $( (grep -v "^[<=>|]" list.txt; echo $GOALPOST_TASK) | xargs -n1 | sort -u) > list.txt' };
  using bench = createBench({
    files: { 'list.txt': '0\n' },
    plan: {
      goal: 'A list',
      criteria: ids.map((id) => criterion(id, `grep -q ${id} list.txt`)),
      tasks: ids.map((id) => task(id, [id])),
    },
    script: { worker: { '*': merges } },
  });

  const { report } = await bench.run({ parallel: 6 });

  expect(bench.git('show', `${report.head}:list.txt`)).toBe('0 A B C D E F');
  expect(Math.max(...report.tasks.map(({ attempts }) => attempts))).toBeLessThanOrEqual(4);
});

test('a change that breaks the criterion of a task which landed meanwhile does not land', async () => {
  const plan = {
    ...listPlan,
    criteria: [criterion('T1', 'grep -qx T1 list.txt && test ! -f T2.txt'), criterion('T2', 'test -f T2.txt')],
  };

  const { report } = await runSideBySide({
    files: { 'list.txt': 'start\n' },
    plan,
    script: sideBySide(adds, [WRITES_ITS_FILE]),
  });

  expect(report.tasks.map(({ status }) => status)).toEqual(['done', 'blocked']);
});

test('tasks that run together get ports and temporary folders of their own', async () => {
  const move = (own: string, other: string) => ({
    sh: 'echo "$PORT\n$TMPDIR" > $GOALPOST_TASK.txt',
    signal: own,
    until: other,
  });
  using bench = createBench({
    plan: filePlan({ T1: {}, T2: {} }),
    script: { worker: { T1: move('a', 'b'), T2: move('b', 'a') } },
  });

  const { report } = await bench.run({ parallel: 2 });

  const values = ['T1', 'T2'].flatMap((id) => bench.git('show', `${report.head}:${id}.txt`).split('\n'));
  expect(new Set(values.filter(Boolean)).size).toBe(4);
});

test.each([
  ['fails its check', {}, 1],
  ['crashes', { exit: 1 }, 3],
  ['gives up', { answer: { status: 'blocked', summary: 'T1 is broken.' } }, 2],
])('a dependant that %s on a fault of its need does not pay for it', async (_, move, attempts) => {
  const plan = filePlan({ T1: {}, T2: { needs: ['T1'] } });
  using bench = createBench({
    plan: {
      ...plan,
      criteria: [criterion('has-T1', 'test -f T1.txt'), criterion('has-T2', 'test -f T2.txt && grep 2 T1.txt')],
    },
    script: {
      worker: { T1: WRITES_ITS_FILE, T2: [{ ...WRITES_ITS_FILE, ...move }, attempts > 2 ? move : {}, {}] },
      reviewer: { T1: [{ until: 'T2-tried', ...BLOCKER }, {}] },
    },
  });
  const log = await bench.create();
  const unfollow = log.follow(() => {
    const dependant = log.state.tasks.get('T2');
    if (dependant?.blocked || dependant?.candidate?.proof) bench.signal('T2-tried');
  });

  const { report } = await bench.drive(log).finally(unfollow);

  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 2 }, { attempts }] });
});

test('a reviewed change that another task has made too still lands', async () => {
  const same = { 'list.txt': 'T1\n' };
  const { report } = await runSideBySide({
    plan: { goal: 'A list', criteria: listPlan.criteria.slice(0, 1), tasks: [task('T1', ['T1']), task('T2', [])] },
    script: sideBySide({ write: same }, [{ write: same }]),
  });

  expect(report).toMatchObject({ verdict: 'COMPLETE', tasks: [{ attempts: 1 }, { attempts: 1 }] });
});

test('a change that was rebased onto work which never lands keeps the part that both had made', async () => {
  const shared = { 'shared.txt': 'both\n' };
  const script = {
    worker: {
      T1: [{ write: { ...shared, 'T1.txt': '' } }, {}],
      T2: { write: { ...shared, 'T2.txt': '' }, until: 'T1-reviewing' },
    },
    reviewer: { T1: { signal: 'T1-reviewing', until: 'T2-landed', ...BLOCKER }, T2: { until: 'T2-rebased' } },
  };
  using bench = createBench({ plan: filePlan({ T1: {}, T2: {} }), script });
  const log = await bench.create({ parallel: 2 });
  const unfollow = log.follow((events) => {
    if (events.some(({ type }) => type === 'change-rebased')) bench.signal('T2-rebased');
    if (log.state.landed.length) bench.signal('T2-landed');
  });

  const { report } = await bench.drive(log).finally(unfollow);

  expect(bench.git('ls-tree', '--name-only', report.head)).toBe('README.md\nT2.txt\nshared.txt');
});
