import { expect, test } from 'vitest';
import { preflight } from '../../../src/main/proof/preflight.ts';
import { doing, type Project, withFiles } from './cases/projects.ts';
import { bare, tap } from './cases/tap.ts';
import { command, openScenario } from './scenario.ts';

async function tryOn(project: Project, task?: object) {
  await using scenario = await openScenario(doing(project, {}, task));
  return await preflight(scenario.ctx);
}

test('shows each check on the baseline with its apparatus, and refuses a criterion that already holds', async () => {
  const tried = await tryOn(
    { ...tap, criteria: ['test -f done.txt', 'test -f one.txt'] },
    { changes_tests: ['tests'] },
  );

  expect(tried.claims.map(({ state }) => state)).toEqual(['green', 'red', 'green']);
  expect(tried.claims[0]).toMatchObject({
    apparatus: ['one.txt', 'tests/**', 'two.txt'],
    observation: { tests: { passed: 2 } },
  });
  expect(tried.problems).toEqual([expect.stringMatching(/^Criterion "C2": It already holds/)]);
  expect(tried.coveredTests).toMatchObject([{ task: 'T1', files: 1 }]);
});

test('a criterion that rests on new tests is open, and says why its passing suite does not meet it', async () => {
  const tried = await tryOn({ ...bare, criteria: [{ ...command('echo all pass'), subject: 'new-tests' }] });

  expect(tried.claims.at(-1)).toMatchObject({
    state: 'open',
    observation: { passed: false, output: expect.stringContaining('not written yet') },
  });
});

test('records the tests that already fail', async () => {
  const tried = await tryOn(withFiles(tap, { 'two.txt': '3\n' }));

  expect(tried.problems).toEqual([]);
  expect(tried.warnings).toEqual(['Gate "tests": These already fail, and only new failures will count: two.']);
});

test('a failing setup is a problem, unless the project is empty', async () => {
  const plan = { setup: 'echo no manifest; false' };

  expect((await tryOn({ ...bare, plan })).problems).toEqual([expect.stringContaining('no manifest')]);
  expect(await tryOn({ ...bare, plan, files: { 'README.md': 'Soon\n' } })).toMatchObject({
    problems: [],
    setupIsRed: true,
  });
});

test("one check's leavings do not help another", async () => {
  const tried = await tryOn({
    ...bare,
    gates: [{ id: 'litter', run: 'touch done.txt "$TMPDIR/x"' }],
    criteria: ['test -f done.txt || test -f "$TMPDIR/x"'],
  });

  expect(tried.claims.map(({ state }) => state)).toEqual(['green', 'red']);
});

test('slow checks run side by side', async () => {
  const meet = (own: string, other: string) => `touch ../../${own}; until test -f ../../${other}; do sleep 0.05; done`;
  const gates = [
    { id: 'a', run: meet('a', 'b'), timeout: 60 },
    { id: 'b', run: meet('b', 'a'), timeout: 60 },
  ];

  expect((await tryOn({ ...bare, gates })).claims.map(({ state }) => state)).toEqual(['green', 'green', 'red']);
});

test('a stored run is not reused once the sandbox opens more', async () => {
  await using scenario = await openScenario(doing({ ...bare, gates: [{ id: 'id', run: 'echo $$' }] }, {}));
  const outputWith = async (sandbox: object) =>
    (await preflight({ ...scenario.ctx, sandbox })).claims[0]?.observation?.output;

  const first = await outputWith({});

  expect(await outputWith({})).toBe(first);
  expect(await outputWith({ hosts: ['api.test'] })).not.toBe(first);
});
