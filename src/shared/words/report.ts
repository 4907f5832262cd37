import { plural } from '../format.ts';
import type { ClaimStatus, Missing, Report } from '../report.ts';
import { isMet } from '../state/verdict.ts';

const TALLY_WORDS: Record<ClaimStatus, string> = {
  proven: 'proven by machine',
  judged: 'judged by a model',
  confirmed: 'confirmed by a person',
  failed: 'failed',
  unverified: 'not verified',
};

export const TASK_WORDS = { done: 'Done', blocked: 'Needs you', pending: 'Not done' };

/** The share that was proven is always given, since it says how far the verdict can be trusted. */
export const tallyParts = ({ tally, criteria }: Report) =>
  (Object.keys(TALLY_WORDS) as ClaimStatus[])
    .filter((status) => tally[status] > 0 || status === 'proven')
    .map((status) => {
      const count = tally[status];
      const amount = status === 'proven' ? `${count} of ${plural(criteria.length, 'criterion', 'criteria')}` : count;
      return { status, count, text: `${amount} ${TALLY_WORDS[status]}` };
    });

export const describeTally = (report: Report): string =>
  `${tallyParts(report)
    .map(({ text }) => text)
    .join(', ')}.`;

/** Whether a person's yes is all that it lacks. */
export function waitsForPerson(report: Report, { kind, subject }: Missing): boolean {
  if (kind === 'hold') return true;
  const claims = kind === 'gate' ? report.gates : kind === 'criterion' ? report.criteria : [];
  return claims.some((claim) => claim.id === subject && claim.kind === 'manual' && claim.status === 'unverified');
}

function describeWaiting({ missing, holds }: Report): string {
  const waiting = holds.filter(({ decision }) => decision === 'waiting');
  const noun = waiting.every(({ kind }) => kind === 'test-change') ? 'test change' : 'change';
  const toTry = missing.length - waiting.length;
  return [
    waiting.length && `${plural(waiting.length, `${noun} needs`, `${noun}s need`)} your OK.`,
    toTry && `${plural(toTry, 'thing is', 'things are')} left for you to try.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The verdict, in a sentence or two. */
export function headlineOf(report: Report): string {
  const { verdict, missing, state, tasks } = report;
  if (verdict === 'COMPLETE') return 'Every task is done, and every check holds.';
  if (missing.every((each) => waitsForPerson(report, each))) return `Everything passes. ${describeWaiting(report)}`;
  if (tasks.length === 0) return 'Nothing has been built yet.';
  const done = tasks.filter(({ status }) => status === 'done').length;
  const progress = `${done} of ${plural(tasks.length, 'task is', 'tasks are')} done`;
  if (state === 'running') return `The run is not over: ${progress}.`;
  if (state === 'paused' || state === 'interrupted') return `The run stopped before its end: ${progress}.`;
  return `${progress}, and ${plural(missing.length, 'thing is', 'things are')} missing.`;
}

export const NOT_RUN = 'Not checked on the result yet.';

export const unmetFirst = (claims: Report['criteria']): Report['criteria'] =>
  claims.toSorted((a, b) => Number(isMet(a.status)) - Number(isMet(b.status)));

const TITLE_LENGTH = 160;

/** A goal may run to pages. */
export function titleOf({ goal }: Report): string {
  const [line = ''] = goal.trim().split('\n');
  return line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH).toWellFormed()}…` : line;
}
