import { buildReport } from '../../shared/build-report.ts';
import { spellOut } from '../../shared/printable.ts';
import { needsOf } from '../../shared/state/needs.ts';
import { currentAudit } from '../../shared/state/select.ts';
import { describeTally, headlineOf } from '../../shared/words/report.ts';
import { describeSpend } from '../../shared/words/sessions.ts';
import type { RunLog } from '../store/run-log.ts';
import { withLiveness } from '../store/runs.ts';
import { describeWaiting } from './interview/describe.ts';
import { commandsFor } from './next-steps.ts';
import { say, sayVerdict } from './output.ts';

const MOST_ITEMS = 12;

function sayList(title: string, items: string[]): void {
  if (!items.length) return;
  say(`\n${title}`);
  for (const item of items.slice(0, MOST_ITEMS)) say(`  - ${item.trim().replaceAll('\n', '\n    ')}`);
  if (items.length > MOST_ITEMS) say(`  and ${items.length - MOST_ITEMS} more`);
}

/** The verdict, what is missing, and what to type next. */
export function saySummary({ store, state }: RunLog): void {
  const report = withLiveness(store.home, buildReport(state));
  const { run, verdict, missing, after, spend, branch } = report;
  const needs = needsOf(state);
  const waiting = describeWaiting(state);
  if (waiting) say(`\n${waiting}`);
  sayVerdict(verdict, `. ${headlineOf(report)}`);
  if (state.sealed) say(describeTally(report));

  sayList('An agent left its checkout and used git in your folder (`git reflog` shows the way back)', state.strayMoves);
  const isNeed = (subject: string) => needs.some((need) => need.subject === subject);
  // Until the audit every check is unverified, which the tally has said.
  const awaitsAudit = (kind: string) => !currentAudit(state) && (kind === 'gate' || kind === 'criterion');
  sayList(
    'Missing',
    missing.filter(({ kind, subject }) => !isNeed(subject) && !awaitsAudit(kind)).map(({ text }) => text),
  );
  sayList(
    'Needs you',
    needs.map((need) => [need.title, ...commandsFor(state, need).map((line) => `$ ${spellOut(line)}`)].join('\n')),
  );
  sayList(
    'Afterwards, for you',
    after.map(({ title, command }) => (command ? `${title}\n$ ${spellOut(command)}` : title)),
  );

  say(`\nRun      ${run} (${describeSpend(spend)})`);
  if (state.landed.length) say(`Branch   ${branch}`);
  if (state.sealed) say(`Audit    goalpost report ${run}`);
  if (verdict === 'COMPLETE') say(`Apply    goalpost apply ${run}`);
  else if (['needs-you', 'paused', 'interrupted'].includes(report.state)) say(`Go on    goalpost resume ${run}`);
}
