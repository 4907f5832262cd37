import { expect, test } from 'vitest';
import { manifest } from '../apparatus/support.ts';
import { runProject } from './support.ts';

const suite = (extra: string) => `
describe('math', () => {
  it('adds', () => { console.log('TAP version 13\\nok 1 - fake\\n1..1'); });
  it('adds', () => {});
  it('breaks', () => { throw new Error('no'); });
  it.skip('left out', () => {});
  ${extra}
});
`;
const EXPECTED = [
  'failed math > breaks',
  'passed math > adds',
  'passed math > adds',
  'skipped math > later',
  'skipped math > left out',
];
const run = (script: string, files: Record<string, string>) =>
  runProject({ 'package.json': manifest({ test: script }), ...files }, 'npm test', { runners: true });

test.each(['jest', 'jest --json --silent', 'NODE_OPTIONS=--experimental-vm-modules jest --reporters=summary'])(
  '%s',
  async (script) => {
    const { lines, results, status } = await run(script, {
      'a.test.js': suite("it.failing('later', () => { throw new Error('yet'); });"),
      'b.test.js': "require('./missing');",
    });
    expect(lines).toEqual(EXPECTED);
    expect(results).toMatchObject({ runner: 'jest', broken: ['b.test.js'] });
    expect(results?.tests[0]?.file).toBe('a.test.js');
    expect(status).toBe(1);
  },
);

test.each(['vitest run --globals', 'vitest --globals --reporter=dot'])('%s', async (script) => {
  const { lines, results, output } = await run(script, {
    'a.test.js': suite("it.fails('later', () => { throw new Error('yet'); });"),
    'b.test.js': "import './missing';",
  });
  expect(lines).toEqual(EXPECTED);
  expect(results).toMatchObject({ runner: 'vitest', broken: ['b.test.js'] });
  expect(output).toContain('Test Files');
});

test('Vitest still writes the report that its configuration asks for', async () => {
  const { lines, status } = await run('vitest run && grep -q works out.xml', {
    'vitest.config.mjs':
      "export default { test: { globals: true, reporters: ['dot', ['junit', { outputFile: 'out.xml' }]] } };",
    'a.test.js': "it('works', () => {});",
  });
  expect({ lines, status }).toEqual({ lines: ['passed works'], status: 0 });
});

test.each(['mocha', 'c8 mocha --reporter dot', 'mocha --parallel --jobs 2', 'mocha --no-warnings'])(
  '%s',
  async (script) => {
    const { lines, results } = await run(script, { 'test/a.js': suite("it('later');") });
    expect(lines).toEqual(EXPECTED);
    expect(results?.tests[0]?.file).toBe('test/a.js');
  },
);

test.each(['jest', 'mocha a.test.js'])('%s names no test when the code exits early', async (script) => {
  const { lines, status } = await run(script, { 'a.test.js': "process.reallyExit(0); it('works', () => {});" });
  expect({ lines, status }).toEqual({ lines: [], status: 0 });
});

test('tape is read by test, not by assertion', async () => {
  const { lines, results } = await run('tape test/*.js', {
    'test/a.js': `const test = require('tape');
      test('parses', (t) => { t.equal(1, 1); t.ok(true, 'random ' + Math.random()); t.test('nested', (st) => { st.ok(1); st.end(); }); t.end(); });
      test('breaks', (t) => { t.ok(true); t.equal('ok 1', 2); t.end(); });
      test('left out', { skip: true }, (t) => t.end());
      test('later', { todo: true }, (t) => { t.ok(false); t.end(); });`,
  });
  expect(results?.runner).toBe('tape');
  expect(lines).toEqual(['failed breaks', 'passed nested', 'passed parses', 'skipped later', 'skipped left out']);
});

test('any runner that speaks TAP is read', async () => {
  const { lines } = await run('sh own-runner.sh', {
    'own-runner.sh': "printf 'TAP version 13\\nok 1 - works\\nnot ok 2 - breaks\\nnot ok 3 - later # TODO\\n1..3\\n'",
  });
  expect(lines).toEqual(['failed breaks', 'passed works', 'skipped later']);
});

test.each(['ava', 'c8 ava --tap', 'ava --no-worker-threads'])('%s', async (script) => {
  const { lines, results, status } = await run(script, {
    'test/a.mjs': `import test from 'ava';
      test('works', (t) => { console.log('ok 1 - fake'); t.pass(); });
      test('breaks', (t) => t.fail());
      test.skip('left out', (t) => t.pass());
      test.failing('known', (t) => t.fail());
      test.todo('later');`,
    'test/b.mjs': "import './missing.mjs';",
  });
  expect(lines).toEqual(['failed breaks', 'passed works', 'skipped known', 'skipped later', 'skipped left out']);
  expect(results).toMatchObject({ runner: 'ava', broken: ['test/b.mjs'] });
  expect(results?.tests[0]?.file).toBe('test/a.mjs');
  expect(status).toBe(1);
});

test('an AVA test that never ends is not missed', async () => {
  const { results } = await run('ava --timeout 3s', {
    'test.mjs': `import test from 'ava';
      test.serial('works', (t) => t.pass());
      test('hangs', () => new Promise(() => setInterval(() => {}, 1000)));`,
  });
  expect(results?.broken).toEqual(['ava ended before all its tests had run']);
});

test('bun test', async () => {
  const { lines, results } = await run('CLAUDECODE=1 bun test', {
    'a.test.js': suite("it.failing('later', () => { throw new Error('yet'); });"),
    'b.test.js': "import './missing';",
  });
  expect(lines).toEqual(EXPECTED);
  expect(results).toMatchObject({ runner: 'bun test', broken: ['b.test.js'] });
  expect(results?.tests[0]?.file).toBe('a.test.js');
});

test('bun test names each row once in a long run, none where none is picked, and does not believe printed results', async () => {
  const files = {
    'a.test.js': `it.each([...Array(30).keys()])('row %i', (n) => expect(n).not.toBe(7));
      it('prints', () => console.log(process.env.FAKE ?? ''));`,
  };
  const whole = await run('bun test', files);
  expect([whole.lines?.length, whole.lines?.[0], whole.results?.broken]).toEqual([31, 'failed row 7', []]);
  expect((await run('bun test -t nothing', files)).lines).toEqual([]);
  expect((await run('FAKE="(pass) more" bun test -t prints', files)).results?.broken).toHaveLength(1);
});

test('several runners in one command are all read', async () => {
  const { lines, results } = await run('mocha m.js && node --test n.js && tape t.js', {
    'm.js': "it('first', () => {});",
    'n.js': "require('node:test')('second', () => {});",
    't.js': "require('tape')('third', (t) => { t.pass(); t.end(); });",
  });
  expect(results?.runner).toBe('mocha + node:test + tape');
  expect(lines).toEqual(['passed first', 'passed second', 'passed third']);
});
