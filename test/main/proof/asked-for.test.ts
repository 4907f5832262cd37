import { expect, test } from 'vitest';
import { isAskedFor } from '../../../src/main/proof/integrity/asked-for.ts';
import { findEscapes } from '../../../src/main/proof/source/escapes.ts';
import { planSchema } from '../../../src/shared/plan.ts';

const ON_CI = 'const plain = process.env.CI;';
const UNCHECKED = '// @ts-nocheck';

test.each([
  [true, ON_CI, 'Use no colour when CI is set.'],
  [true, ON_CI, 'Print plain output in CI.'],
  [true, ON_CI, 'Fail fast where the CI environment variable is set, and test that.'],
  [true, ON_CI, "Don't animate if process.env.CI is set. The tests must pass."],
  [true, ON_CI, 'Do not use colours when CI is set.'],
  [true, ON_CI, "Don't check for updates if process.env.CI is set."],
  [true, ON_CI, 'Show no user prompts in CI.'],
  [true, ON_CI, 'Hide the spinner in CI, and add tests.'],
  [false, ON_CI, 'Do not check if CI is set.'],
  [false, ON_CI, 'Do not use a stub when CI is set.'],
  [false, ON_CI, 'Do not special-case the parser when CI is set.'],
  [false, ON_CI, 'Make CI pass, and add tests.'],
  [false, ON_CI, 'Make CI green again.'],
  [false, ON_CI, 'The date tests fail on CI.'],
  [false, ON_CI, 'Never read process.env.CI.'],
  [false, ON_CI, 'Add a CIDR parser.'],
  [true, UNCHECKED, 'Start the generated file with @ts-nocheck.'],
  [true, UNCHECKED, 'The vendored file is not typed, so give it @ts-nocheck.'],
  [false, UNCHECKED, 'Do not use any, @ts-ignore or @ts-nocheck.'],
  [false, UNCHECKED, 'Remove every @ts-nocheck.'],
])('%s: %j is asked for by %j', async (expected, code, brief) => {
  const plan = planSchema.parse({
    version: 1,
    goal: 'Improve the library',
    criteria: [{ id: 'C1', statement: 'It works', check: { kind: 'command', run: 'false' } }],
    tasks: [{ id: 'T1', title: 'Build it', brief, files: ['**'], proves: ['C1'] }],
  });
  const escapes = await findEscapes('src/a.ts', '', code);

  expect(escapes.map((found) => isAskedFor(plan, plan.tasks[0], found))).toEqual([expected]);
});
