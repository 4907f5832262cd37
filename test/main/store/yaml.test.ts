import { expect, test } from 'vitest';
import { z } from 'zod';
import { parseYamlWith, YamlRefusal } from '../../../src/main/text/yaml.ts';
import { planSchema } from '../../../src/shared/plan.ts';
import { SIZE_LIMITS } from '../../../src/shared/size-limits.ts';

const planWith = (check: string) => `version: 1
goal: Add slugify
criteria:
  - id: slug
    statement: It works
    check: ${check}
tasks:
  - { id: T1, title: Slug, brief: Write it, files: [a.js] }
`;
const valid = planWith('{ kind: command, run: make }');
const parse = (text: string) => parseYamlWith(planSchema, text, 'plan.yaml');

test('every fault is listed at once, by line', () => {
  const text = planWith('{ kind: command, run: true, timout: 3 }').replace('goal', 'gaol').replace('[a.js]', 'a.js');

  expect(() => parse(text)).toThrow(
    new YamlRefusal('plan.yaml', [
      { line: 1, message: 'goal is missing; it must be text.' },
      { line: 2, message: 'unknown key "gaol". Did you mean "goal"?' },
      { line: 6, message: 'criteria[0].check.run must be text, but without quotes true is a boolean. Write "true".' },
      { line: 6, message: 'unknown key "timout" in criteria[0].check. Did you mean "timeout"?' },
      { line: 8, message: 'tasks[0].files must be a list, but is "a.js". Put it in [ ].' },
    ]),
  );
  expect(() => parse(text)).toThrow(/^plan\.yaml:1: goal is missing; it must be text\.\nplan\.yaml:2: unknown key/);
});

test.each([
  ['{ kind: comand, run: x }', /:6: .*kind must be one of command, .*Did you mean "command"/],
  ['{ run: x }', /:6: .*kind is missing/],
  ['npm test', /:6: .*must be a set of keys, but is "npm test"/],
  ['{ kind: judge, colour: red }', /:6: unknown key "colour".*The keys here are: kind, render/],
  [
    '{ kind: browser, serve: x, steps: [{ clik: Go }] }',
    /:6: .*steps\[0\] has an unknown key "clik". Did you mean "click"/,
  ],
  [
    '{ kind: browser, serve: x, steps: [{ type: a }] }',
    /:6: .*steps\[0\].into is missing; it must be text or a number/,
  ],
  ['{ kind: browser, serve: x, steps: [{ goto: /, see: a }] }', /:6: .*fits none of its forms: it has goto, see/],
  ['\n      kind: command\n      run: ! grep TODO a.js', /:8: .*leading "!"/],
  ['\n      kind: command\n      run: a\n      run: b', /:9: the key "run" is given twice/],
  ['\n      kind: command\n      run: echo a: b', /:8: .*needs quotes/],
  ['\n      kind: command\n      run: *.js', /:8: YAML reads "\*.js" as an alias/],
  ['\n\tkind: command', /:7: .*has a tab/],
])('the check %j is refused with its line and cause', (check, message) => {
  expect(() => parse(planWith(check))).toThrow(message);
});

test('a key with no value counts as absent', () => {
  expect(parse(`${valid}setup:\ngates:\n`)).toEqual(parse(valid));
});

test('CRLF line ends give the same plan and the same line numbers', () => {
  const text = `${valid}brief: |\n  Größe\n  two\n`;

  expect(parse(text.replaceAll('\n', '\r\n'))).toEqual(parse(text));
  expect(() => parse(`${text}extra: 1\n`.replaceAll('\n', '\r\n'))).toThrow('plan.yaml:12: unknown key "extra"');
});

test.each([
  [planWith('{ kind: command, run: grep -c a,b out.csv }'), /^plan.yaml:6: YAML reads "b out.csv" as a key with no/],
  [planWith('{ kind: command, run: make, timeout:30 }'), /^plan.yaml:6: YAML reads "timeout:30" as a key with no/],
  [`${valid}limits: { usd: 5,50 }`, /^plan.yaml:9: YAML reads "50" as a key with no value/],
  [valid.replace('Add slugify', 'Fix issue #12 for good'), /^plan.yaml:2: YAML reads "#12" as a comment/],
  [valid.replace('version: 1', 'version:1'), /^plan.yaml:1: a key needs a colon and a space/],
])('nothing that was typed is dropped in silence (%#)', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test('comments and empty values are no faults', () => {
  const text = planWith('{ kind: command, run: make, timeout: }')
    .replace('version: 1', 'version: 1 #1 is the only one')
    .replace('Add slugify', 'Add slugify # 12 lines')
    .replace('It works', '"It works" #1');

  expect(parse(text)).toEqual(parse(valid));
});

test('anchors and merge keys work', () => {
  expect(parseYamlWith(z.unknown(), 'a: &x { b: 1 }\nc: { <<: *x, d: 2 }', 'f')).toEqual({
    a: { b: 1 },
    c: { b: 1, d: 2 },
  });
});

test("the caller's own problems get their lines", () => {
  const more = () => [{ path: ['tasks', 0, 'needs', 0], message: 'T1 needs a stranger.' }];

  expect(() => parseYamlWith(planSchema, valid, 'plan.yaml', more)).toThrow('plan.yaml:8: T1 needs a stranger.');
});

const laughs = Array.from({ length: 12 }, (_, n) => `a${n}: &a${n} [${Array(9).fill(n ? `*a${n - 1}` : 'x')}]`);

test.each([
  ['size', '#'.repeat(SIZE_LIMITS.planBytes + 1), /larger than the limit of 16 MB/],
  ['nesting', '['.repeat(100_000), /nesting passes the limit/],
  ['aliases', laughs.join('\n'), /expand past the limit/],
  ['aliases of nothing', laughs.with(0, 'a0: &a0 []').join('\n'), /expand past the limit/],
  ['tasks', `tasks:\n${'  - { id: T, title: A }\n'.repeat(100_000)}`, /^plan.yaml:\d+: tasks passes the limit of 1000/],
  ['any other list', `risks: [${'a,'.repeat(300_000)}]`, /passes the limit of 300000 keys, values/],
  ['an alias of itself', 'a: &a [*a]', /refer to themselves/],
  ['faults', Array.from({ length: 500 }, (_, n) => `k${n}: 1`).join('\n'), /and 454 more\.$/],
])('there is a limit on %s', (_, text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test.each([
  [`\`\`\`yaml\n${valid}\`\`\`\n`, /^plan\.yaml:1: .*code fence.*$/],
  ['tasks:\n  - id: T1\n\t\ttitle: A\n\t\tbrief: B\n', /^plan\.yaml:3: .*has a tab\.$/],
  [valid.replace('goal: ', 'goal:\u00a0'), /^plan\.yaml:2: .*no-break space.*$/],
])('a fault that came with pasting or saving is named, and alone (%#)', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});
