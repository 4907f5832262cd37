import { describe, expect, test } from 'vitest';
import { importWarnings } from '../../../../src/main/planning/import/find.ts';
import { asOnWindows } from '../folder.ts';
import { importOf, shape } from './import-of.ts';

const CHECKLIST = `---
title: "- [ ] not a task"
---
# Café

<!--
- [ ] commented out
-->
## Now
- [ ] Add a menu in src/menü.js
  - [x] starters
- [x] Open the door
* Later
  1. [ ] Take cards
- [ ] ~~Sell hats~~
- [] Print receipts
- [link](https://example.com)

\`\`\`
- [ ] an example
\`\`\`
`;

describe('a checklist', () => {
  test('gives a task for each outermost box', async () => {
    const plan = await importOf({ 'TODO.md': CHECKLIST });

    expect(shape(plan)).toEqual(['T1:open', 'T2:done', 'T3:open<T1', 'T4:dropped', 'T5:open<T3']);
    expect(plan.tasks[0]).toMatchObject({ brief: expect.stringContaining('starters'), files: ['src/menü.js'] });
    expect(plan.tasks[2]?.brief).toBe('Take cards\n\nListed under: Now > Later');
    expect(importWarnings(plan).join('\n')).toMatch(/claimed and not proven: T2\.\n.*cancelled.*: T4\./);
  });

  test('keeps boxes as people type and paste them, and owns up to those that it cannot place', async () => {
    const text = '-\u00a0[\u00a0]\u00a0One \r-[ ] Two\r[ ] Three\r• [x] Four\r\r| a | b |\r|-|-|\r| [ ] | Five |\r';
    const { tasks, warnings } = await importOf({ 'TODO.md': text });
    expect(tasks.map(({ brief }) => brief)).toEqual(['One', 'Two', 'Three', 'Four']);
    expect(warnings).toEqual([expect.stringContaining('no list item (1)')]);
  });

  test('reads the same when saved on Windows', async () => {
    const clean = await importOf({ 'TODO.md': CHECKLIST });
    expect(await importOf({ 'TODO.md': asOnWindows(CHECKLIST) })).toEqual({ ...clean, path: expect.any(String) });
  });
});

test('spec-kit phases run in order, while stories and [P] neighbours run side by side', async () => {
  const plan = await importOf({
    'specs/001-cart/spec.md': '- **SC-001**: Checkout takes a minute\n\n[NEEDS CLARIFICATION: which currency?]',
    'specs/001-cart/tasks.md': `# Tasks: Cart
## Format
- [P] means parallel
## Phase 1: Setup
- [X] T001 Start
- [ ] **T002** [P] Add src/a.ts
- [ ] T003: [P] Add src/b.ts
## Phase 2: User Story 1
**Independent Test**: A coupon lowers the total
### Tests
- [ ] T004 [US1] Test coupons
### Implementation
- [ ] T005 [US1] Add coupons
## Phase 3: User Story 2
- [ ] T006 [US2] Add gifts (depends on T004)
## Phase 4: Polish
- [ ] T007 Write docs
## Dependencies
- T002-T003 come first
- T005 blocks T007
## Validation
- [ ] Every story has a test
`,
  });

  expect(shape(plan)).toEqual([
    'T001:done',
    'T002:open',
    'T003:open',
    'T004:open<T002,T003',
    'T005:open<T004',
    'T006:open<T002,T003,T004',
    'T007:open<T005,T006',
  ]);
  expect(plan).toMatchObject({ format: 'spec-kit', goal: 'Cart', statements: ['SC-001: Checkout takes a minute'] });
  expect(plan.tasks[4]).toMatchObject({ title: 'Add coupons', statements: ['A coupon lowers the total'] });
  expect(plan.warnings).toEqual([expect.stringContaining('no id (1)'), expect.stringContaining('which currency?')]);
});

test('spec-kit tasks may be headings, or bullets with no box', async () => {
  const text =
    '# Tasks\n## Phase 1\n### T001 [P] - Model\n**File**: src/a.ts\n## Phase 2\n- **T002 [X]** Route\n- ~~T003 Page~~\n- T004. Docs\n';
  expect(shape(await importOf({ 'tasks.md': text }))).toEqual([
    'T001:open',
    'T002:done',
    'T003:done',
    'T004:open<T001',
  ]);
});

test('a ralphex section whose box was ticked as skipped is not done', async () => {
  const plan = await importOf({
    'docs/plans/cart.md': `# Cart
## Validation Commands
\`\`\`sh
cd web
npm test
\`\`\`
## Steps
### Task 1: Model
- [x] add it
### Task 1.5: Phone
- [x] try on a phone (skipped - not automatable)
### Task 2: Page
**Files:**
- Create: \`web/page.ts\`
#### Details
- [ ] add it
## Post-Completion
- [ ] announce it
`,
  });

  expect(shape(plan)).toEqual(['1:done', '1.5:open', '2:open<1.5']);
  expect(plan).toMatchObject({ format: 'ralphex', commands: ['cd web\nnpm test'] });
  expect(plan.tasks[2]?.files).toEqual(['web/page.ts']);
  expect(plan.tasks[2]?.brief).not.toContain('announce');
});

describe('Supergoal', () => {
  const run = (state: string) => ({
    '.supergoal/cart-x1/ROADMAP.md': `# Roadmap: Cart
**Task:** Add a cart
## Phase map
| # | Phase | Depends on |
|---|---|---|
| A | Model | — |
| B | Page | A |
| C | Coupons | none |
| D | Polish | A-C |
`,
    '.supergoal/cart-x1/STATE.md': state,
    '.supergoal/cart-x1/phases/phase-2.md':
      'SUPERGOAL_PHASE_START\nPhase: 2 of 4 — The page\nMandatory commands: test\nAcceptance criteria: 1\nDepends on phases: 1\n\n## Work\nBuild it.\n## Acceptance criteria\n- It lists items\n## Mandatory commands\n- `npm test`\n',
    '.supergoal/cart-x1/phases/phase-2.fix.md': 'Not a phase.',
  });

  test('takes its progress from the state file', async () => {
    const plan = await importOf(
      run('| # | Phase | Status |\n|-|-|-|\n| 1 | Model | completed |\n| 3 | ~~Coupons~~ | DROPPED |\n'),
    );
    expect(shape(plan)).toEqual(['1:done', '2:open', '3:dropped', '4:open<2']);
    expect(plan.goal).toBe('Add a cart');
    expect(plan.tasks[1]).toMatchObject({
      title: 'The page',
      statements: ['It lists items'],
      commands: ['`npm test`'],
    });
  });

  test("the template's status line does not mean complete", async () => {
    const plan = await importOf(run('**Status:** PLANNING → IN_PROGRESS → COMPLETE\n**Current phase:** 3\n'));
    expect(shape(plan)).toEqual(['1:done', '2:done', '3:open', '4:open<3']);
  });

  test('phases that were slipped in between others are tasks of their own', async () => {
    const plan = await importOf({
      'ROADMAP.md': '## Phase 1: Model\n## Phase 1.5: Seed\n## Phase 2a: Page\n## Phase 2b: Cart\nDepends on: 1.5\n',
      'STATE.md': '| Phase | Status |\n|-|-|\n| 1 | completed |\n| 1.5 | pending |\n',
      'phases/phase-10.md': '## Work\nShip it.',
      'phases/phase-2c.md': '## Work\nPay.',
    });
    expect(shape(plan)).toEqual(['1:done', '1.5:open', '2a:open<1.5', '2b:open<1.5', '2c:open<2b', '10:open<2c']);
  });

  test('a finished run has nothing open', async () => {
    await expect(importOf(run('Status: COMPLETE\n'))).rejects.toThrow(/Nothing is open.*\n.*0 of 4 tasks open/);
  });
});

test('a spec-kit box with no id is counted, however deep it stands', async () => {
  const plan = await importOf({ 'tasks.md': '- [ ] T001 One\n- [ ] T002 Two\n- Later\n  - [ ] Three\n' });
  expect(plan.warnings).toEqual([expect.stringContaining('no id (1)')]);
});
