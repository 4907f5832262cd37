import { expect, test } from 'vitest';
import { createBench } from '../../support/bench.ts';
import { criterion, task } from '../../support/plans.ts';
import type { Move } from '../../support/script.ts';

const EACH_ONCE = ['The scope-of-the-brief.', 'Which? The-interview-answer', 'The-users-note.', 'The-workers-reason.'];
const expects = (value: number) =>
  `require('node:test')('size', () => require('node:assert').equal(require('../size.js'), ${value}));\n`;

test('every kind of question to the judge has the brief, the answers, the notes and the reasons, each once', async () => {
  const answer = {
    status: 'done',
    summary: 'The-workers-reason.',
    testChanges: [{ test: 'size', reason: 'The-tests-reason.' }],
  };
  const writes = (word: string, rest: object = {}): Move => ({
    write: {
      'T1.txt': word,
      'outside.txt': '',
      'size.js': '// @ts-nocheck\nmodule.exports = 2;\n',
      'test/size.test.js': expects(2),
    },
    answer: { ...answer, ...rest },
  });
  const text = 'grep -qs right T1.txt || { echo AssertionError; exit 1; }; echo tok\n';
  using bench = createBench({
    files: { 'size.js': 'module.exports = 1;\n', 'test/size.test.js': expects(1), 'rules.md': '- [ ] It is short\n' },
    plan: {
      goal: 'A word',
      brief: '## Scope\n\nThe scope-of-the-brief.\n\n## Answers\n\n- Which? The-interview-answer\n',
      gates: [{ id: 'tests', run: 'node --test test/size.test.js' }],
      criteria: [
        criterion('unseen', 'sh h.sh', { token: 'tok', hidden: [{ path: 'h.sh', text }] }),
        { ...criterion('suite', 'node --test test/size.test.js'), subject: 'new-tests' },
        { id: 'nice', statement: 'It reads well', check: { kind: 'judge' } },
        { id: 'rules', statement: 'It keeps the rules', check: { kind: 'checklist', file: 'rules.md' } },
      ],
      tasks: [task('T1', ['unseen', 'suite', 'nice', 'rules'], { files: ['T1.txt', 'size.js', 'test/**'] })],
    },
    script: {
      worker: {
        T1: [
          writes('one'),
          writes('two'),
          writes('right'),
          writes('right', { disputes: [{ finding: 'F1', reason: 'No.' }] }),
        ],
      },
      reviewer: { T1: { answer: { findings: [{ severity: 'major', scenario: 'Too short.' }] } } },
    },
  });
  const log = await bench.create();
  log.append({ type: 'note-added', text: 'The-users-note.' });

  const { state } = await bench.drive(log);

  const purposes = state.sessions.filter(({ role }) => role === 'judge').map(({ purpose }) => purpose);
  for (const kind of [
    /scope/,
    /suppression/,
    /tests of suite/,
    /changed tests/,
    /hidden check/,
    /Diagnosing/,
    /Judging nice/,
    /items of rules/,
    /finding/,
    /delivers/,
  ])
    expect(purposes).toContainEqual(expect.stringMatching(kind));
  for (const { prompt } of bench.sessions().filter(({ role }) => role === 'judge')) {
    const wanted = [...EACH_ONCE, 'The-tests-reason.'];
    expect(
      wanted.filter((words) => prompt.split(words).length !== 2),
      prompt,
    ).toEqual([]);
  }
});
