import { expect, test } from 'vitest';
import { createBench, writeFiles } from '../../support/bench.ts';
import { criterion, task } from '../../support/plans.ts';

test('a command that cannot be read, or names an uncommitted file, is not said to fail as it should', async () => {
  const commands = {
    shell: 'test -f "done.txt',
    node: `node -e "require('./x.js'"`,
    python: 'python3 -c "print(1"',
    uncommitted: 'node ./repro.js --fast',
    'fault-in-the-code': `node -e "require('./broken.js')"`,
    'fault-in-its-data': `node -e "JSON.parse('{')"`,
    carried: 'grep -q DONE local.cfg',
  };
  using bench = createBench({
    files: { 'broken.js': 'function (\n' },
    plan: {
      goal: 'Mend it',
      carry: ['local.cfg'],
      criteria: Object.entries(commands).map(([id, run]) => criterion(id, run)),
      tasks: [task('T1', [])],
    },
  });
  writeFiles(bench.repo, { 'repro.js': 'process.exit(1);\n', 'local.cfg': 'open\n' });

  const { state } = await bench.run({ planOnly: true });

  const { claims = [], warnings = [] } = state.planning.draft?.preflight ?? {};
  expect(Object.fromEntries(claims.flatMap(({ id, doubt }) => (doubt ? [[id, doubt]] : [])))).toEqual({
    shell: expect.stringContaining('syntax error'),
    node: expect.stringContaining('SyntaxError'),
    python: expect.stringContaining('SyntaxError'),
    uncommitted: expect.stringContaining('names repro.js, which you have not committed'),
  });
  expect(warnings).toContainEqual(expect.stringContaining('Criterion "shell": Its command has a syntax error'));
});
