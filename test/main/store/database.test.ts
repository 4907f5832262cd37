import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openStore } from '../../../src/main/store/database.ts';
import { isOwned, takeOwnership } from '../../../src/main/store/owner-lock.ts';
import { openRunLog, readEvents } from '../../../src/main/store/run-log.ts';
import { findRun, listRuns } from '../../../src/main/store/runs.ts';
import { createBench } from '../../support/bench.ts';
import { filePlan } from '../../support/plans.ts';

const plan = filePlan({ T1: {} });

test('a database from a newer version is refused untouched', () => {
  using bench = createBench();
  bench.store.db.pragma('user_version = 99');
  bench.store.db.close();
  const bytes = readFileSync(bench.store.db.name);

  expect(() => openStore(bench.home)).toThrow('written by a newer Goalpost');
  expect(readFileSync(bench.store.db.name).equals(bytes)).toBe(true);
});

test.each([
  ['header', 0],
  ['table of runs', "SELECT rootpage FROM sqlite_master WHERE name = 'runs'"],
  ['table of events', "SELECT rootpage FROM sqlite_master WHERE name = 'events'"],
])('a database with a damaged %s is kept aside, and Goalpost starts and says where the work is', async (_, query) => {
  using bench = createBench({ plan });
  await bench.create();
  const { db } = bench.store;
  const size = Number(db.pragma('page_size', { simple: true }));
  const page = typeof query === 'string' ? Number(db.prepare(query).pluck().get()) - 1 : query;
  db.close();
  writeFileSync(db.name, readFileSync(db.name).fill('Not a database. ', page * size, (page + 1) * size));

  using store = openStore(bench.home);

  expect(listRuns(store)).toEqual([]);
  expect(store.notice).toContain('git branch --list "goalpost/*"');
  expect(readdirSync(join(bench.home, 'db'), { recursive: true }).join()).toMatch(/damaged-\d+.goalpost\.db/);
});

test('doctor finds a damaged database, and says where it is kept', async () => {
  // Names that are given to commands keep doctor from asking any installed CLI.
  const agents = Object.fromEntries(
    ['scripted', 'claude', 'codex'].map((name) => [name, { command: [process.execPath] }]),
  );
  using bench = createBench({ config: { agents } });
  const { db } = bench.store;
  db.close();
  writeFileSync(db.name, readFileSync(db.name).fill(1, 8192));

  expect(await bench.cli('doctor')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/problem +Database .*damaged-\d+/),
  });
});

test('events that do not all fit leave neither the log nor its state changed', async () => {
  using bench = createBench({ plan });
  const log = await bench.create();

  expect(() => log.append({ type: 'note-added', text: 'Lost' }, { type: 'task-retried', task: 'nobody' })).toThrow(
    'no task',
  );

  expect([log.state.notes, log.state.seq, readEvents(bench.store, log.state.id).length]).toEqual([[], 1, 1]);
});

test("two writers of one run each see the other's events, in one order", async () => {
  using bench = createBench({ plan });
  using otherStore = openStore(bench.home);
  const first = await bench.create();
  const second = openRunLog(otherStore, first.state.id);

  for (const [index, log] of [first, second, first].entries()) log.append({ type: 'note-added', text: String(index) });
  second.catchUp();

  expect(second.state).toEqual(first.state);
  expect(second.state.notes.map(({ text }) => text)).toEqual(['0', '1', '2']);
});

test('a run has one owner at a time', () => {
  using bench = createBench();
  {
    using ownership = takeOwnership(bench.home, 'run');
    expect([Boolean(ownership), isOwned(bench.home, 'run'), takeOwnership(bench.home, 'run')]).toEqual([
      true,
      true,
      undefined,
    ]);
  }
  expect(isOwned(bench.home, 'run')).toBe(false);
});

test('a run is found by its beginning or its branch, and never by a guess', async () => {
  using bench = createBench({ plan });
  const [older, newer] = [await bench.create({ goal: 'Café menu' }), await bench.create({ goal: 'Café hours' })].map(
    ({ state }) => state.id,
  );

  expect(listRuns(bench.store).map(({ run }) => run)).toEqual([newer, older]);
  expect([findRun(bench.store, 'cafe-m'), findRun(bench.store, `goalpost/${newer}`)]).toEqual([older, newer]);
  expect(() => findRun(bench.store, 'cafe')).toThrow('could be any of');
  expect(() => findRun(bench.store, '%')).toThrow('There is no run');
});
