import { expect, type Page } from '@playwright/test';
import { commandsOf, planSchema } from '../../../src/shared/plan.ts';
import { runRoute } from '../../../src/shared/routes.ts';
import { writeFiles } from '../../support/bench.ts';
import { criterion, type PlanGiven } from '../../support/plans.ts';
import { test } from './support/app.ts';
import { button, field, openRow, section } from './support/locate.ts';
import { look } from './support/look.ts';

const SENTENCE = 'Let customers change the delivery address of an order until it leaves the warehouse. ';
const WORD = 'unbroken_'.repeat(20);
const LONG = `${SENTENCE.repeat(3)}${WORD}`;
const many = <Item>(count: number, make: (number: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at + 1));

/** Also fails where the page has to be scrolled sideways. */
async function lookCrowded(page: Page, name: string) {
  await look(page, name);
  const tooWide = await page
    .locator('html, main > .overflow-y-auto, main > form > .overflow-y-auto')
    .evaluateAll((all) => all.filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth).length);
  expect.soft(tooWide, name).toBe(0);
}

test('long text keeps to its place from the goal to the questions, and on the home screen', async ({
  page,
  bench,
  serve,
}) => {
  const questions = many(12, (number) => ({
    question: `${number}. ${LONG}?`,
    options: many(5, (option) => `${option}. ${option > 3 ? LONG : SENTENCE}`),
    recommended: `2. ${SENTENCE}`,
    why: LONG,
  }));
  const brief = many(12, (number) => `## Part ${number}\n\n${LONG}`).join('\n\n');
  const project = bench({
    folder: WORD,
    files: { 'package.json': JSON.stringify({ scripts: { test: 'node --test', lint: 'true', build: 'true' } }) },
    script: { planner: { '*': { answer: { questions, brief } } } },
  });
  writeFiles(project.repo, Object.fromEntries(many(40, (number) => [`${number}-${WORD}.txt`, ''])));
  await serve(project, project.repo);

  await field(page, 'Goal').fill(many(6, () => LONG).join('\n\n'));
  const buffer = Buffer.from('Text');
  await page
    .locator('input[type=file]')
    .setInputFiles(many(6, (n) => ({ name: `${n}${WORD}.md`, mimeType: 'text/plain', buffer })));
  await button(page, /^Remove 6/).waitFor();
  await lookCrowded(page, 'crowded-goal');
  await button(page, 'Plan it').click();
  await page.getByText('Question 1 of 12').waitFor();
  await expect(button(page, 'Next')).toBeInViewport();
  await lookCrowded(page, 'crowded-question');

  await field(page, 'Or in your own words').scrollIntoViewIfNeeded();
  await button(page, 'Next').click();
  await expect(page.getByText('Question 2 of 12')).toBeInViewport();
  await page.getByRole('link', { name: 'Home', exact: true }).click();
  await section(page, 'Needs you').waitFor();
  await lookCrowded(page, 'crowded-home');
});

test('a plan of 200 tasks with long text can be read and edited', async ({ page, bench, serve }) => {
  const plan: PlanGiven = {
    goal: LONG,
    protect: many(12, (number) => `vendor/${number}/${number > 11 ? WORD : ''}**`),
    criteria: many(8, (number) => ({
      ...criterion(`c${number}`, `test -f ${number}${WORD}`),
      statement: `${number}. ${LONG}`,
    })),
    tasks: many(200, (number) => ({
      id: `T${number}`,
      title: `Step ${number}. ${number % 5 ? SENTENCE : LONG}`,
      brief: LONG,
      files: [`src/${WORD}`],
      needs: number > 4 ? [`T${number - 4}`] : [],
      critical: number % 5 === 0,
    })),
    risks: [LONG, SENTENCE],
  };
  const project = bench({ plan });
  const log = await project.create({ yes: false });
  await project.drive(log, { type: 'allow-commands', commands: commandsOf(planSchema.parse({ version: 1, ...plan })) });
  const { url } = await serve(project);
  await page.goto(`${url}#${runRoute(log.state.id)}`);

  await expect(button(page, 'Approve and start')).toBeEnabled();
  await lookCrowded(page, 'crowded-plan');
  await openRow(page, 'Tasks', 'Step 5.');
  await lookCrowded(page, 'crowded-tasks');
  await button(page, 'Edit').click();
  await field(await openRow(page, 'Tasks', 'Step 200.'), 'Title').fill('The last step');
  await lookCrowded(page, 'crowded-editor');
  await button(page, 'Save the plan').click();
  await button(page, 'Edit').waitFor();

  log.catchUp();
  expect(log.state.planning.draft?.plan.tasks.at(-1)?.title).toBe('The last step');
});
