import { createBench, writeFiles } from '../test/support/bench.ts';
import { type Benchmark, timeCommand } from './measure.ts';

const [FEW, MANY] = [200, 2000];

function suiteOf(tests: number, title = 'adds', matcher = 'strictEqual'): string {
  const cases = Array.from(
    { length: tests },
    (_, n) => `test('${title} ${n}', () => {\n  assert.${matcher}(add(${n}, 1), ${n + 1});\n});\n`,
  );
  const imports =
    "import assert from 'node:assert';\nimport test from 'node:test';\nimport { add } from './add.mjs';\n";
  return imports + cases.join('');
}

const CHANGES = {
  'one test added': (tests: number) => suiteOf(tests + 1),
  'each test renamed and rewritten': (tests: number) => suiteOf(tests, 'should add', 'deepStrictEqual'),
};

async function timeAudit(tests: number, changed: string): Promise<number> {
  const files = { 'add.mjs': 'export const add = (a, b) => a + b;\n', 'add.test.mjs': suiteOf(tests) };
  using bench = createBench({ files, config: { sandbox: false } });
  writeFiles(bench.repo, { 'add.test.mjs': changed });
  return await timeCommand(bench, 'audit', bench.repo, '--base=main', '--gate=node --test');
}

/** The audit's time must grow no faster than the number of tests in a changed file. */
export const longSuite: Benchmark = async function* () {
  for (const [name, change] of Object.entries(CHANGES)) {
    const [few, many] = [await timeAudit(FEW, change(FEW)), await timeAudit(MANY, change(MANY))];
    yield { name: `an audit of ${MANY} tests, ${name}`, value: many / 1000, unit: 's' };
    yield { name: `against ${FEW} tests`, value: many / few, unit: 'times', atMost: MANY / FEW };
  }
};
