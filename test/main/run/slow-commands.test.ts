import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runWithFlakeCheck } from '../../../src/main/proof/integrity/flaky.ts';
import type { ProofRequest } from '../../../src/main/proof/request.ts';
import type { RunSpec } from '../../../src/main/proof/runs.ts';
import { runTimed } from '../../../src/main/proof/time-limits.ts';
import * as awake from '../../../src/main/workspace/process/keep-awake.ts';
import { shellPath } from '../../../src/main/workspace/process/shell.ts';
import type { CommandOptions } from '../../../src/main/workspace/types.ts';
import { createBench } from '../../support/bench.ts';
import { createFolder } from '../../support/folder.ts';
import { filePlan, WRITES_ITS_FILE } from '../../support/plans.ts';
import { everyWorker } from '../../support/script.ts';

const check = { kind: 'command', run: 'npm test' } as const;

type Earlier = [exitCode: number | null, seconds: number, ownLimit?: number][];

test.each<[string, Earlier, object, number]>([
  ['has never run', [], {}, 3600],
  ['failed at once', [[1, 0]], {}, 1200],
  ['failed slowly', [[1, 300]], {}, 3000],
  [
    'passed at once',
    [
      [1, 300],
      [0, 1],
    ],
    {},
    120,
  ],
  ['passed at once, in a checkout that was warm', [[0, 1]], { mayBeSlow: true }, 1200],
  [
    'passed slowly once, and then hung',
    [
      [0, 50],
      [0, 1],
      [null, 500],
    ],
    {},
    500,
  ],
  ['has passed only in a run with a limit of its own', [[0, 1, 5]], {}, 3600],
  ['has a limit in the plan', [[0, 50]], { check: { ...check, timeout: 5 } }, 5],
])('the time limit of a command that %s', async (_, earlier, options, seconds) => {
  const values = new Map();
  const ctx = {
    cache: { get: (key: string) => values.get(key), set: values.set.bind(values) },
    signal: new AbortController().signal,
  };
  let limit: number | undefined;

  for (const [exitCode, taken, timeoutSeconds] of earlier.concat([[0, 0]])) {
    const run = async (_: string, given: CommandOptions) => {
      limit = given.timeoutSeconds;
      return { exitCode, timedOut: exitCode === null, ms: taken * 1000, output: '' };
    };
    await runTimed(ctx, { run }, check.run, { check, timeoutSeconds, ...options });
  }

  expect(limit).toBe(seconds);
});

test.each([true, false])(
  'a failure that timed out (%s) runs again under its usual limit, any other with no cache',
  async (timedOut) => {
    const specs: RunSpec[] = [];
    const runner = { run: async (spec: RunSpec) => specs.push(spec) && { exitCode: 1, timedOut, output: '' } };
    const request = { kind: 'audit', ctx: { cache: new Map() }, runner } as unknown as ProofRequest;
    const spec = { check, command: check.run, commit: '', overlay: [] };

    await runWithFlakeCheck(request, { of: 'gate', id: 'tests', statement: '', check }, spec, () => false);

    expect(specs.map(({ cold }) => cold)).toEqual([undefined, !timedOut]);
  },
);

test.concurrent.each([
  ['at preflight', 'sleep 600', '1 h'],
  ['after a change', 'test ! -f T1.txt || sleep 600', '2 min'],
])('a command that hangs %s is named with its limit, and the limit on minutes ends it', async (_, run, limit) => {
  using bench = createBench({
    plan: filePlan({ T1: {} }, { gates: [{ id: 'tests', run }], limits: { minutes: 1000 } }),
    script: everyWorker(WRITES_ITS_FILE),
  });
  const log = await bench.create();
  const driven = bench.drive(log);
  await vi.waitUntil(() => log.state.commands?.length, 60_000);

  const { stdout } = await bench.cli('status', log.state.id);
  log.append({ type: 'limits-raised', limits: { minutes: 0.01 } });

  expect(stdout).toContain(`Running ${run} (`);
  expect(stdout).toContain(`of ${limit} at most)`);
  expect((await driven).state).toMatchObject({ pause: { cause: 'brake', limit: 'minutes' }, commands: undefined });
});

test('the machine is kept awake while a run is driven, and no longer', async () => {
  using folder = createFolder();
  using bench = createBench({ plan: filePlan({ T1: {} }) });
  const [held, released] = [join(folder.path, 'held'), join(folder.path, 'released')];
  const { keepAwake } = awake;
  using _ = vi
    .spyOn(awake, 'keepAwake')
    .mockImplementation(() => keepAwake([shellPath(), '-c', ': > "$0"; cat; : > "$1"', held, released]));
  bench.setScript(everyWorker({ sh: `test -f '${held}' && test ! -f '${released}' && : > T1.txt` }));

  expect((await bench.run()).report.verdict).toBe('COMPLETE');
  await vi.waitUntil(() => existsSync(released), 60_000);
});
