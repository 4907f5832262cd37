import { clsx } from 'clsx';
import type { ClaimStatus, Report } from '../../../shared/report.ts';
import { shortSha } from '../../../shared/words/evidence.ts';
import { headlineOf, tallyParts } from '../../../shared/words/report.ts';
import { describeSpend } from '../../../shared/words/sessions.ts';
import { Code } from '../../ui/code.tsx';
import { Card } from '../../ui/layout.tsx';
import { StatusIcon, toneOf } from '../../ui/status.tsx';
import { KIND_OF_STATUS } from '../inspect/evidence.tsx';

const FILLS: Record<ClaimStatus, string> = {
  proven: 'bg-good',
  judged: 'bg-accent',
  confirmed: 'bg-good/50',
  failed: 'bg-bad',
  unverified: 'bg-line-strong',
};

export function Verdict({ report }: { report: Report }) {
  const { verdict, state, pause, branch, head, spend } = report;
  const kind = verdict === 'COMPLETE' ? 'good' : state === 'running' ? 'working' : 'warning';
  const parts = tallyParts(report);
  return (
    <Card role="region" aria-label="Verdict" className="flex flex-col gap-3 p-4">
      <div aria-live="polite" className="flex items-start gap-3">
        <StatusIcon kind={kind} size={26} className="mt-0.5" />
        <div className="min-w-0">
          <h2 className={clsx('font-semibold text-xl tracking-wide', toneOf(kind).text)}>
            {verdict}
            {kind === 'working' && <span className="font-normal"> so far</span>}
          </h2>
          <p className="text-base">{headlineOf(report)}</p>
          {pause && <p className="text-muted">{pause}</p>}
        </div>
      </div>
      <div className="flex h-1.5 gap-0.5 overflow-hidden rounded-full">
        {parts.map(
          ({ status, count }) => count > 0 && <span key={status} className={FILLS[status]} style={{ flex: count }} />,
        )}
      </div>
      <ul className="flex flex-wrap gap-x-5 gap-y-1">
        {parts.map(({ status, count, text }) => (
          <li key={status} className="flex items-center gap-1.5">
            <StatusIcon kind={count ? KIND_OF_STATUS[status] : 'dropped'} />
            {text}
          </li>
        ))}
      </ul>
      <p className="flex flex-wrap justify-between gap-x-4 gap-y-1 border-t pt-3 text-muted text-xs">
        <span>
          <Code>{branch}</Code> at <Code>{shortSha(head)}</Code>
        </span>
        {describeSpend(spend)}
      </p>
    </Card>
  );
}
