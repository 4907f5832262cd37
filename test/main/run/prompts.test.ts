import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { StepContext } from '../../../src/main/run/context.ts';
import { ownChecksPart } from '../../../src/main/run/prompts/own-checks.ts';
import { briefReviewer } from '../../../src/main/run/prompts/reviewer.ts';
import { taskOf } from '../../../src/shared/state/select.ts';
import { createBench, writeFiles } from '../../support/bench.ts';
import { criterion, filePlan, task, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

test('however much agents say, no later prompt grows with it', async () => {
  const long = 'Words without end. '.repeat(5000);
  const many = Array.from({ length: 2000 }, (_, index) => `This is number ${index} of a long list.`);
  const answer = {
    status: 'done',
    summary: long,
    note: long,
    decisions: many,
    disputes: [{ finding: 'F1', reason: long }],
  };
  const findings = [long, ...many].map((scenario) => ({ severity: 'major', scenario }));
  const reject = { answer: { decision: 'reject', rationale: long } };
  const wrong = { sh: 'echo "$GOALPOST_ATTEMPT" > wrong.txt', answer };
  using bench = createBench({
    plan: filePlan({ T1: {}, T2: { needs: ['T1'] } }),
    script: {
      worker: { T1: [wrong, wrong, { ...WRITES_ITS_FILE, answer }], T2: WRITES_ITS_FILE },
      reviewer: { T1: [{}, {}, { answer: { findings } }, {}] },
      judge: { '*': reject },
    },
  });

  const { state } = await bench.run();

  expect([...state.tasks.keys(), ...state.landed]).toEqual(['T1', 'T2', 'FIX1', 'T1', 'T2']);
  expect(state.sessions.filter(({ promptBytes }) => promptBytes > 32_000).map(({ purpose }) => purpose)).toEqual([]);
});

test('a dependant that starts during the review of its need knows what was decided there', async () => {
  const answer = { status: 'done', summary: '', decisions: ['Round half up.'] };
  using bench = createBench({
    plan: filePlan({ T1: {}, T2: { needs: ['T1'] } }),
    script: {
      worker: { T1: { ...WRITES_ITS_FILE, answer }, T2: { ...WRITES_ITS_FILE, signal: 'T2-started' } },
      reviewer: { T1: { until: 'T2-started' } },
    },
  });

  await bench.run();

  expect(bench.sessions().find(({ task }) => task === 'T2')?.prompt).toContain('Round half up.');
});

test("a worker's crash does not hide what failed before it", async () => {
  using bench = createBench({
    plan: {
      goal: 'A word',
      criteria: [criterion('word', 'sed s/^/saw:/ T1.txt; false')],
      tasks: [task('T1', ['word'])],
    },
    script: everyWorker([WRITES_ITS_FILE, { exit: 7 }]),
  });

  await bench.run();

  expect(bench.sessions().at(-1)?.prompt).toMatch(/status 7[\s\S]*saw:1/);
});

test('a carried secret that a worker spreads is left in no file of the data folder or the project', async () => {
  const secret = 'k9f8a7d6c5b4a3e2f1d0c';
  const spread = { sh: 'cat .env | tee -a "$GOALPOST_NOTES"', answer: { status: 'done', summary: secret } };
  using bench = createBench({
    files: { '.gitignore': '.env\n' },
    plan: filePlan({ T1: {} }, { carry: ['.env'], gates: [{ id: 'shows', run: 'cat .env' }] }),
    script: everyWorker([spread, WRITES_ITS_FILE]),
  });
  writeFiles(bench.repo, { '.env': `API_TOKEN=${secret}\n` });

  expect((await bench.run()).report.verdict).toBe('COMPLETE');

  const findHolders = () =>
    [bench.home, bench.repo]
      .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
      .flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []))
      .filter((file) => readFileSync(file).includes(secret));
  // The checkouts are removed after the verdict.
  await expect.poll(findHolders, { timeout: 30_000 }).toEqual([join(bench.repo, '.env')]);
});

test('a secret that lies across the place where a prompt cuts a diff is not shown in part', async () => {
  const secret = `k9f8a7d6c5b4a3e2${'f1d0c'.repeat(100)}`;
  const spills = { sh: `(echo $GOALPOST_ATTEMPT; printf %29600s; cat .env) > T1.txt` };
  using bench = createBench({
    files: { '.gitignore': '.env\n' },
    plan: filePlan({ T1: {} }, { carry: ['.env'] }),
    script: everyWorker(spills),
  });
  writeFiles(bench.repo, { '.env': `API_TOKEN=${secret}\n` });

  await bench.run();

  const diagnosis = bench.sessions().find(({ role }) => role === 'judge')?.prompt;
  expect(diagnosis).toContain('API_TOKEN=[secret]');
});

test('an experiment is shown why another criterion failed, and the best one is not reviewed against the target', async () => {
  const costs = (steps: number, word: string) => ({ write: { 'cost.txt': `${steps}\n`, 'word.txt': word } });
  const check = { kind: 'metric', run: 'cat cost.txt', better: 'lower', target: 10 } as const;
  using bench = createBench({
    files: { 'cost.txt': '100\n' },
    plan: {
      goal: 'Cheaper',
      criteria: [
        { id: 'cheap', statement: 'It is cheap', check },
        criterion('word', 'sed s/^/saw:/ word.txt; grep -q yes word.txt'),
      ],
      tasks: [task('T1', ['cheap', 'word'])],
    },
    script: everyWorker([costs(90, 'no'), costs(90, 'yes')]),
  });

  await bench.run();

  const review = bench.sessions().find(({ role }) => role === 'reviewer')?.prompt;
  expect(bench.sessions()[1]?.prompt).toContain('saw:no');
  expect(review).toContain('They ended short of the target');
  expect(review).not.toContain('It is cheap');
});

test('a worker is told which checks are worth running, and a reviewer of the other tasks and the planned test changes', async () => {
  const gates = ['quick', 'slow'].map((id) => ({ id, run: `echo ${id}` }));
  using bench = createBench({
    plan: filePlan({ T1: {}, T2: {} }, { gates }),
    script: everyWorker(WRITES_ITS_FILE),
  });
  const { state } = await bench.run();
  const built = taskOf(state, 'T1');
  Object.assign(state.sealed?.preflight?.claims.find(({ id }) => id === 'slow')?.observation ?? {}, { ms: 240_000 });
  built.candidate?.proof?.testChanges.push({
    test: 'help',
    file: 'help.test.js',
    change: 'changed',
    excuse: 'planned',
  });

  const review = briefReviewer({ home: bench.home, state } as StepContext, built, { diff: '', findings: [] });

  expect(ownChecksPart(state, built).sections[0]?.text?.split('\n')).toEqual([
    expect.stringMatching(/`echo quick`.*Run it once/),
    expect.stringMatching(/`echo slow` takes 4.*Leave it to Goalpost/),
    expect.stringMatching(/`test -f T1.txt` is your criterion/),
  ]);
  expect(bench.sessions().find(({ role }) => role === 'worker')?.prompt).toContain('`echo slow` is quick');
  expect(review.sections.find(({ title }) => title.includes('changed as planned'))?.text).toContain('help.test.js');
  expect(review.attachments).toMatchObject([{ text: expect.stringMatching(/^## T2: Build T2/) }]);
});
