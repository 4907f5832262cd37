import type { PlanGiven } from '../../../support/plans.ts';
import type { Move, Script } from '../../../support/script.ts';

export const GOAL = 'Add slugs for article titles';
export const CHANGE = 'Also write a page of documentation';

const check = (expression: string) => `node -e "assert(${expression})"`;

export const files = {
  'package.json': JSON.stringify({ name: 'articles', scripts: { test: 'node --test' } }),
  'README.md': '# Articles\n',
  'src/title.js': 'exports.title = (text) => text.trim();\n',
  'test/title.test.js': `const assert = require('node:assert');
const { test } = require('node:test');
const { title } = require('../src/title.js');

test('trims', () => assert.equal(title(' a '), 'a'));
`,
};

const plan: PlanGiven = {
  goal: GOAL,
  gates: [{ id: 'tests', run: 'node --test' }],
  criteria: [
    {
      id: 'slug',
      statement: 'slugify("Hello World") gives "hello-world"',
      check: { kind: 'command', run: check("require('./src/slug.js').slugify('Hello World') === 'hello-world'") },
    },
    {
      id: 'link',
      statement: 'An article’s link ends in its slug',
      check: { kind: 'command', run: check("require('./src/link.js').link('A B') === '/articles/a-b'") },
    },
  ],
  tasks: [
    { id: 'T1', title: 'Add slugify', brief: 'Add `slugify(text)`.', files: ['src/slug.js'], proves: ['slug'] },
    {
      id: 'T2',
      title: 'Build links from slugs',
      brief: 'Add `link(title)`.',
      files: ['src/link.js'],
      proves: ['link'],
      needs: ['T1'],
      changes_tests: ['test/**'],
      critical: true,
    },
  ],
  risks: ['Two articles with the same title get the same link.'],
  decisions: ['Slugs are not shortened.'],
};

const withDocs: PlanGiven = {
  ...plan,
  criteria: [
    ...plan.criteria,
    { id: 'docs', statement: 'Slugs are documented', check: { kind: 'command', run: 'grep -q slugify SLUGS.md' } },
  ],
  tasks: [
    ...plan.tasks,
    { id: 'T3', title: 'Document slugs', brief: 'Write it.', files: ['SLUGS.md'], proves: ['docs'], needs: ['T1'] },
  ],
};

const questions = [
  {
    question: 'What should separate the words?',
    options: ['A hyphen', 'An underscore'],
    recommended: 'A hyphen',
    why: 'It decides what every link looks like.',
  },
  { question: 'What should happen to accents?', options: ['Drop them', 'Keep them'], recommended: 'Drop them' },
  { question: 'Should old links keep working?', options: ['Yes', 'No'], recommended: 'No' },
];

const brief = '## Scope\n\n- A `slugify` function\n- Links built from it\n\n## Not in scope\n\n- Redirects';
const drafts = (draft: PlanGiven): Move => ({ answer: { plan: { version: 1, ...draft } } });

/** The planner asks once, plans, and adds a task when it is asked for `CHANGE`. */
export const script = (first: Move = {}): Script => ({
  planner: {
    '*': {
      ...first,
      answer: { questions, brief },
      ifPrompt: { [CHANGE]: drafts(withDocs), 'The interview so far': drafts(plan) },
    },
  },
  worker: {
    T1: { write: { 'src/slug.js': "exports.slugify = (text) => text.toLowerCase().replaceAll(' ', '-');\n" } },
    T2: { write: { 'src/link.js': "exports.link = (title) => '/articles/' + require('./slug.js').slugify(title);\n" } },
    T3: { write: { 'SLUGS.md': 'Call slugify.\n' } },
  },
});
