import { accessSync, constants, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import { statusOf } from '../../shared/state/status.ts';
import { renderReport } from '../report/render.ts';
import type { RunLog } from '../store/run-log.ts';
import { driveInTerminal } from './drive.ts';
import { EXIT } from './output.ts';
import { saySummary } from './summary.ts';

/** A path that cannot be written is better found before the night than after it. */
export function checkReportPath(file: string | undefined): void {
  if (!file) return;
  try {
    mkdirSync(dirname(file), { recursive: true });
    accessSync(dirname(file), constants.W_OK);
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
  } catch (error) {
    throw new Refusal(`The report cannot be written to ${file}: ${messageOf(error)}.`);
  }
}

/** Takes a run as far as it goes, reports, and gives the exit status. */
export async function finishRun(log: RunLog, reportFile?: string): Promise<number> {
  await driveInTerminal(log);
  const { state } = log;
  if (reportFile) writeFileSync(reportFile, await renderReport(log, 'json'));
  saySummary(state);
  const status = statusOf(state);
  return status === 'complete' || status === 'partial' ? EXIT[status] : EXIT.paused;
}
