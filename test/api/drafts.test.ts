import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openEngine } from '../../src/main/api/engine.ts';
import { appRouter } from '../../src/main/api/router.ts';
import { homePaths } from '../../src/main/store/paths.ts';
import { createBench, writeFiles } from '../support/bench.ts';

const folderIn = (home: string) => join(homePaths(home).database, 'drafts');

test('a draft is kept under any name until it is emptied, and a damaged one harms no other', async () => {
  using bench = createBench();
  await using engine = openEngine(bench.home);
  const { drafts } = appRouter.createCaller(engine);
  const name = `goal:../../${'é'.repeat(300)}`;
  expect(await drafts.all()).toEqual([]);

  await drafts.keep({ name, value: 'First' });
  await drafts.keep({ name, value: false });
  writeFiles(folderIn(bench.home), { 'cut.json': '{"name":' });
  expect(await drafts.all()).toEqual([{ name, value: false }]);

  await drafts.keep({ name });
  expect(readdirSync(folderIn(bench.home))).toEqual([]);
});

test.each(['the window', 'the command line'])('the drafts of a run go when %s deletes it', async (deleter) => {
  using bench = createBench();
  await using engine = openEngine(bench.home);
  const { drafts, runs } = appRouter.createCaller(engine);
  const create = async () => (await bench.create({ source: { kind: 'goal' } })).state.id;
  const [gone, kept] = [await create(), await create()];
  for (const run of [gone, kept]) await drafts.keep({ name: 'brief', run, value: run });

  await (deleter === 'the window' ? runs.delete({ run: gone }) : bench.cli('delete', gone));

  expect(readdirSync(folderIn(bench.home))).toHaveLength(1);
  expect(await drafts.all()).toEqual([{ name: 'brief', run: kept, value: kept }]);
});
