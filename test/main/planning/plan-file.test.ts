import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { parsePlan, planToYaml, readPlanFile } from '../../../src/main/planning/plan-file.ts';
import { resourcePath } from '../../../src/main/store/paths.ts';
import { planSchema } from '../../../src/shared/plan.ts';
import { hashPlan } from '../../../src/shared/planning/hash.ts';
import { criterion, task } from '../../support/plans.ts';
import { asOnWindows, folderWith } from './folder.ts';
import { planOf } from './plans.ts';

const PLAN = `version: 1
goal: Crème brûlée für alle
inputs: [{ path: list.md, from: notes/list.md }]
criteria:
  - id: a
    statement: It works
    check: { kind: command, run: test -f a }
tasks:
  - id: 1
    title: Build it
    brief: |
      First line.
      Second line.
    files: ["**"]
    proves: [a]
`;

const read = (files: Record<string, string | Uint8Array>) => readPlanFile(join(folderWith(files), 'plan.yaml'));

test('a plan and its inputs seal to the same hash when saved on Windows', () => {
  const clean = read({ 'plan.yaml': PLAN, 'notes/list.md': '- [ ] café\n' });
  const windows = read({ 'plan.yaml': asOnWindows(PLAN), 'notes/list.md': asOnWindows('- [ ] café\n') });

  expect(clean).toMatchObject({ goal: 'Crème brûlée für alle', inputs: [{ path: 'list.md', text: '- [ ] café\n' }] });
  expect(hashPlan(windows)).toBe(hashPlan(clean));
});

test('an unquoted number in an id or a browser step keeps its spelling', () => {
  const text = `version: 1
goal: A shop
criteria:
  - { id: 01, statement: It costs, check: { kind: browser, serve: shop, steps: [{ type: 007, into: Code }, { see: 1.50 }] } }
tasks:
  - { id: 1.1, title: A, brief: A, files: [a] }
  - { id: 1.10, title: B, brief: B, files: [b], proves: [01] }
  - { id: 2, title: C, brief: C, files: [c], needs: [1.10] }
`;

  expect(parsePlan(text, 'plan.yaml')).toMatchObject({
    criteria: [{ id: '01', check: { steps: [{ type: '007' }, { see: '1.50' }] } }],
    tasks: [{ id: '1.1' }, { id: '1.10', proves: ['01'] }, { needs: ['1.10'] }],
  });
});

test('an input that is not text keeps its bytes', () => {
  const bytes = Buffer.from([0x89, 0x50, 0x0d, 0x0a, 0, 0xff]);
  expect(read({ 'plan.yaml': PLAN, 'notes/list.md': bytes }).inputs).toEqual([
    { path: 'list.md', base64: bytes.toString('base64') },
  ]);
});

test('every fault is reported at once, with its line', () => {
  const faulty = PLAN.replace('proves: [a]', 'proves: [a, b]\n    needs: [1]');
  expect(() => read({ 'plan.yaml': faulty })).toThrow(
    /:3: there is no file .*list\.md\n.*:15: task 1 proves "b".*\n.*:16: .*cycle: 1 needs 1/,
  );
});

test('a missing plan file, or a folder, is refused by name', () => {
  const folder = folderWith({});
  expect(() => readPlanFile(join(folder, 'nope.yaml'))).toThrow(/nope\.yaml: there is no such plan file/);
  expect(() => readPlanFile(folder)).toThrow(/is a folder/);
});

test.each([
  [{ tasks: [task('A', []), task('A', [])] }, 'two tasks have the id "A"'],
  [{ tasks: [task('A', [], { needs: ['Z'] })] }, 'task A needs "Z", but no task has that id'],
  [
    { tasks: [task('A', [], { needs: ['B'] }), task('B', [], { needs: ['C'] }), task('C', [], { needs: ['B'] })] },
    'cycle: B needs C needs B',
  ],
  [{ gates: [{ id: 'g' }] }, 'gate "g" needs either "run" or "check"'],
  [{ gates: [{ id: 'g', check: { kind: 'judge' } }] }, 'gate "g" needs a "statement"'],
  [
    { criteria: [criterion('a', 'false', { kind: 'metric', better: 'lower' })] },
    'needs either "improve_by" or "target"',
  ],
  [
    { criteria: [criterion('a', 'false', { kind: 'metric', better: 'lower', target: 0, extract: '(' })] },
    '"extract" that cannot be read',
  ],
  [{ criteria: [criterion('a', 'false', { token: 'x' })] }, 'no "hidden" files'],
  [
    {
      gates: [{ id: 'a', statement: 'It still feels right', check: { kind: 'manual' } }],
      criteria: [{ id: 'a', statement: 'It feels right', check: { kind: 'manual' } }],
    },
    'a manual gate and a manual criterion both have the id "a"',
  ],
  [{ inputs: [{ path: 'a' }] }, 'input "a" needs exactly one of'],
  [{ inputs: [{ path: 'a', from: 'b' }] }, 'works only in a plan file'],
])('%j is refused', (parts, message) => {
  expect(() => parsePlan(JSON.stringify(planOf(parts)), 'plan.yaml')).toThrow(message);
});

test('any text survives being written as YAML and read again', () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'a é:#-*&!|>"\'[]{},\n\t0%`'), maxLength: 20 });
  fc.assert(
    fc.property(awkward, (text) => {
      const word = text.trim() || 'null';
      const plan = planOf({
        goal: word,
        criteria: [criterion('a', 'false', { hidden: [{ path: 'h', text }] })],
        tasks: [task('1', [], { brief: word, files: [word, '**'], stop_if: [word] })],
      });
      expect(parsePlan(planToYaml(plan), 'plan.yaml')).toEqual(plan);
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('the hash ignores the order of keys, and nothing else', () => {
  const plan = planOf();
  const { goal, ...rest } = plan;
  expect(hashPlan({ ...rest, goal })).toBe(hashPlan(plan));
  expect(hashPlan(planOf({ criteria: [criterion('a', 'true')] }))).not.toBe(hashPlan(plan));
});

test('the published JSON Schema is current (UPDATE_SCHEMA=1 writes it)', () => {
  const schema = z.toJSONSchema(planSchema, {
    io: 'input',
    target: 'draft-7',
    override({ zodSchema, jsonSchema }) {
      // An id may be written as a number, which the plan's schema turns into text before it looks.
      if (zodSchema instanceof z.ZodPipe) Object.assign(jsonSchema, { type: ['string', 'number'] });
    },
  });
  const published = { title: 'Goalpost plan', ...schema };
  const path = resourcePath('plan.schema.json');
  if (process.env.UPDATE_SCHEMA) writeFileSync(path, JSON.stringify(published, null, 2));
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual(published);
});
