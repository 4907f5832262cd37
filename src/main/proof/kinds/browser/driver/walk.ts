import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../../../../../shared/refusal.ts';
import { type Job, type StepResult, sign, type Walk } from './protocol.ts';
import { takeStep } from './steps.ts';
import { readVisibleText } from './visible-text.ts';
import type { Visit } from './visit.ts';

const STEP_SECONDS = 5;
/** The first page is where a development server bundles the whole app. */
const FIRST_PAGE_SECONDS = 30;
const PATIENCE_MS = 15_000;

/** A page in an endless loop answers nothing, not even that time is up. */
async function unlessFrozen<Value>(work: Promise<Value>, ms: number): Promise<Value> {
  return Promise.race([work, sleep(ms).then(() => Promise.reject(new Error('the page stopped responding')))]);
}

export const briefly = (error: unknown): string =>
  stripVTControlCharacters(messageOf(error))
    .replace(/^\w+\.\w+: /, '')
    .slice(0, 1000)
    .trim();

async function takeScreenshot(
  visit: Visit,
  { key }: Job,
  folder: string,
  file: string,
): Promise<StepResult['screenshot']> {
  const image = await visit
    .page()
    .screenshot({ timeout: PATIENCE_MS })
    .catch(() => undefined);
  if (!image) return undefined;
  writeFileSync(join(folder, file), image);
  return { file, signature: sign(key, image) };
}

async function describePage(visit: Visit): Promise<string> {
  const text = await unlessFrozen(readVisibleText(visit.page(), []), 2000).catch(briefly);
  const place = visit.page().url().replace(visit.origin, '');
  const errors = visit.consoleErrors.slice(-5).map((error) => `Console: ${error.slice(0, 200)}`);
  return [`The page at ${place} showed:`, text.slice(0, 800) || '(no text)', ...errors].join('\n');
}

export async function walkThrough(visit: Visit, job: Job, folder: string): Promise<Walk> {
  const steps: StepResult[] = [];
  const firstPage = job.steps.findIndex((step) => 'goto' in step);

  for (const [index, step] of job.steps.entries()) {
    const ms = (step.timeout ?? (index === firstPage ? FIRST_PAGE_SECONDS : STEP_SECONDS)) * 1000;
    const next = job.steps[index + 1];
    const failure = await unlessFrozen(takeStep(visit, step, ms, next), 2 * ms + PATIENCE_MS).then(
      () => undefined,
      briefly,
    );
    // What the last step set off may still throw, and the last picture should show where it led.
    if (!next && !failure) await visit.settle();
    const screenshot = await takeScreenshot(visit, job, folder, `${index + 1}.png`);

    const [uncaught] = visit.uncaught;
    const problem = uncaught === undefined ? failure : `the page threw an uncaught error: ${briefly(uncaught)}`;
    steps.push({ problem, screenshot });
    if (problem !== undefined) return { steps, page: await describePage(visit) };
  }
  return { steps };
}
