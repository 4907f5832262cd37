import { randomBytes } from 'node:crypto';
import { lstatSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CheckInput } from '../../main/proof/kinds/kind.ts';
import { findSetupProblem } from '../../main/proof/kinds/run-failure.ts';
import { runTimed } from '../../main/proof/time-limits.ts';
import { programPath } from '../../main/store/paths.ts';
import { quoteForShell } from '../../main/text/quote-for-shell.ts';
import { decodeText } from '../../main/text/read-text.ts';
import { shellPath } from '../../main/workspace/process/shell.ts';
import type { Checkout, ProcessResult } from '../../main/workspace/types.ts';
import {
  type BrowserJob,
  JOB_FILE,
  SIGNATURE_FILE,
  sign,
  WALK_FILE,
  type WalkthroughResult,
} from './driver/protocol.ts';

export interface DriverResult extends Pick<WalkthroughResult, 'obstacle'> {
  /** What the page showed and what its console said, after a failure. */
  page?: string;
  steps: { problem?: string; screenshot?: Uint8Array }[];
  result: ProcessResult;
}

const SERVER_SECONDS = 60;

/** The project's server could have put anything in the file's place, such as a pipe that never ends. */
const readPlainFile = (path: string): Uint8Array =>
  lstatSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : new Uint8Array();

/** Runs the server and the browser as one command in the checkout. Only results that the driver signed are accepted. */
export async function runDriver(
  { ctx, check }: CheckInput<'browser'> | CheckInput<'manual'>,
  checkout: Checkout,
  order: Pick<BrowserJob, 'serve' | 'steps' | 'browser'>,
): Promise<DriverResult> {
  const blocked = (problem: string, result: ProcessResult): DriverResult => ({
    obstacle: { from: 'server', problem },
    steps: [],
    result,
  });
  const setup = findSetupProblem(checkout);
  if (setup) return blocked(setup.problem, setup.result);

  const folder = mkdtempSync(join(checkout.tmp, 'walk-'));
  const key = randomBytes(32).toString('hex');
  // Shorter than the check's time limit, so that a server that never answers is reported as the cause.
  const serverSeconds = check.timeout ? Math.round(check.timeout * 7.5) / 10 : SERVER_SECONDS;
  const job: BrowserJob = { ...order, shell: shellPath(), serverSeconds, key };
  writeFileSync(join(folder, JOB_FILE), JSON.stringify(job));

  const result = await runTimed(
    ctx,
    checkout,
    [process.execPath, programPath('browser-driver'), folder].map(quoteForShell).join(' '),
    {
      check,
      label: order.serve,
      alone: check.alone,
      env: process.versions.electron ? { ELECTRON_RUN_AS_NODE: '1' } : {},
    },
  );

  const readSigned = (file: string, signature: string) => {
    const content = readPlainFile(join(folder, file));
    return sign(key, content) === signature ? content : undefined;
  };
  const signed = readSigned(WALK_FILE, decodeText(readPlainFile(join(folder, SIGNATURE_FILE))));
  if (!signed) {
    const cause = result.timedOut ? 'ran into its time limit' : 'was ended before it gave a result';
    return blocked(`The walkthrough of \`${order.serve}\` ${cause}.`, result);
  }

  const { redact, findSecret } = ctx.workspace;
  const cut = (text: string, length: number) => redact(text).slice(0, length);
  const { obstacle, steps, consoleErrors = [] }: WalkthroughResult = JSON.parse(decodeText(signed));
  const failed = steps.find(({ problem }) => problem !== undefined);
  const page = failed && [
    `The page at ${cut(failed.place, 200)} showed:`,
    cut(failed.text, 800) || '(no text)',
    ...consoleErrors.map((error) => `Console: ${cut(error, 200)}`),
  ];
  return {
    obstacle: obstacle && { ...obstacle, problem: cut(obstacle.problem, 1000) },
    steps: steps.map(({ problem, screenshot, text }) => ({
      problem: problem && cut(problem, 1000),
      // A secret cannot be removed from a picture.
      screenshot: screenshot && !findSecret(text) ? readSigned(screenshot.file, screenshot.signature) : undefined,
    })),
    page: page?.join('\n'),
    result,
  };
}
