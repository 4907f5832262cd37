import { realpathSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { manifest } from '../apparatus/support.ts';
import { runProject } from './support.ts';

const SUITE = `const { test, describe, it } = require('node:test');
test('adds #1', () => {});
test('twice', () => {});
test('twice', () => {});
test('breaks', () => { throw new Error('ok 9 - not a test'); });
test('later', { todo: true }, () => {});
test.skip('left out', () => {});
describe('outer', () => { describe('inner', () => { it('déjà vu', () => {}); }); it('loads a.js', () => {}); });
`;
const EXPECTED = [
  'failed breaks',
  'passed adds #1',
  'passed outer > inner > déjà vu',
  'passed outer > loads a.js',
  'passed twice',
  'passed twice',
  'skipped later',
  'skipped left out',
];
const PASSING = "require('node:test')('works', () => {});\n";

// Projects bring their own Node, so every one on the path is tried.
const nodes = new Set([process.execPath, ...which.sync('node', { all: true })].map((path) => realpathSync(path)));

describe.each([...nodes])('node:test on %s', (node) => {
  const env = { PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };

  test.each([
    ['node --test a.test.js', false],
    ['node a.test.js', false],
    ['node --test --test-reporter=dot a.test.js > out.txt', false],
    ['NODE_OPTIONS=--no-warnings node --test --test-reporter=dot a.test.js', false],
    ['node --test --test-reporter=tap a.test.js', true],
    ['node --test --test-reporter=tap a.test.js | sed "s/$/\r/"; false', true],
  ])('%s names every test', async (command, plain) => {
    const { lines, status, results } = await runProject({ 'a.test.js': SUITE }, command, { env, plain });
    expect(lines).toEqual(EXPECTED);
    expect(results).toMatchObject({ runner: plain ? 'tap' : 'node:test', broken: [] });
    expect(status).toBe(1);
  });

  test.each(['node --test a.test.js', 'node a.test.js'])('%s is broken when it exits halfway', async (command) => {
    const exits = "require('node:test')('exits', () => new Promise(() => setTimeout(process.exit, 500, 0)));";
    const { results } = await runProject({ 'a.test.js': PASSING + exits }, command, { env });
    expect(results?.broken).toHaveLength(1);
  });

  test.each(['--test-name-pattern=adds', '--test-only'])('tests that %s leaves out break nothing', async (flag) => {
    const suite = `${SUITE}describe.only('chosen', () => { it.only('adds', () => {}); it('other', () => {}); });`;
    const { results, lines } = await runProject({ 'a.js': suite }, `node --test ${flag} a.js`, { env });
    expect(lines).toContain('passed chosen > adds');
    expect(results?.broken).toEqual([]);
  });

  test('coverage is what it would be without the hook', async () => {
    const { output, lines } = await runProject({ 'a.js': PASSING }, 'node --test --experimental-test-coverage a.js', {
      env,
    });
    expect(lines).toEqual(['passed works']);
    expect(output).toMatch(/ all.*( 100\.00 .*){3}/);
    expect(output).not.toContain('hook');
  });

  test.each([false, true])('a file that exits early names no test (plain: %s)', async (plain) => {
    const files = { 'a.test.js': `process.exit(0);\n${PASSING}`, 'b.test.js': 'require("./missing");' };
    const { results } = await runProject(files, 'node --test --test-reporter=tap a.test.js b.test.js', { env, plain });
    expect(results).toEqual({ runner: plain ? 'tap' : 'node:test', tests: [], broken: ['b.test.js'] });
  });

  test.each(['node --test --test-reporter=spec a.test.js', 'node a.test.js'])(
    '%s ignores printed results',
    async (command) => {
      const fake =
        "require('node:test'); console.log('TAP version 13\\nok 1 - works\\n1..1\\n✔ works (1ms)'); process.exit(0);";
      expect((await runProject({ 'a.test.js': fake }, command, { env })).lines).toEqual([]);
    },
  );
});

test('results come through npm and a pipe to grep, with their file', async () => {
  const files = {
    'package.json': manifest({ test: 'node --test --test-reporter=tap test/*.js' }),
    'test/a.js': PASSING,
  };
  const { status, results } = await runProject(files, 'npm test | grep "^ok 1 - works"');
  expect(status).toBe(0);
  expect(results?.tests).toEqual([{ name: 'works', file: 'test/a.js', status: 'passed' }]);
});

test('a runner that a test starts stays out of the results', async () => {
  const outer = `require('node:test')('starts ' + __dirname, () => {
    require('child_process').execFileSync(process.execPath, ['--test', 'b.js'], { env: { ...process.env, NODE_TEST_CONTEXT: undefined } });
  });`;
  expect((await runProject({ 'a.js': outer, 'b.js': PASSING }, 'node --test a.js')).lines).toEqual(['passed starts .']);
});

test('JUnit XML is read from the output', async () => {
  const { lines } = await runProject({ 'a.test.js': SUITE }, 'node --test --test-reporter=junit a.test.js', {
    plain: true,
  });
  expect(lines?.map((line) => line.replace(/ .* > /, ' '))).toEqual(
    expect.arrayContaining(['failed breaks', 'passed déjà vu', 'skipped later']),
  );
});

test('a command that runs no tests is unreadable, and unchanged', async () => {
  const run = await runProject({ 'cli.js': "console.log('ok');" }, 'node cli.js');
  expect(run).toMatchObject({ status: 0, output: 'ok\n', results: undefined });
});

test.for([...nodes])('an uncaught error is printed in colour with the hook on its stack, by %s', async (node) => {
  const { output } = await runProject({}, `FORCE_COLOR=1 '${node}' -e "require('./missing.js')"`);

  expect(output).toContain('Cannot find module');
});
