import type { Observation } from '../../../shared/evidence.ts';
import {
  describeMeasurement,
  describeObservation,
  itemsInOrder,
  STATUS_WORDS,
} from '../../../shared/words/evidence.ts';
import { Code, Output } from '../../ui/code.tsx';
import { Markdown } from '../../ui/markdown.tsx';
import { PagedRows } from '../../ui/paged.tsx';
import { Status, type StatusKind } from '../../ui/status.tsx';
import { Screenshots } from './screenshots.tsx';

export const KIND_OF_STATUS: Record<keyof typeof STATUS_WORDS, StatusKind> = {
  proven: 'good',
  passed: 'good',
  judged: 'judged',
  confirmed: 'confirmed',
  failed: 'bad',
  unverified: 'waiting',
};

function ClaimStatus({ status, plain }: { status: keyof typeof STATUS_WORDS; plain?: boolean }) {
  return (
    <Status kind={KIND_OF_STATUS[status]} plain={plain}>
      {STATUS_WORDS[status]}
    </Status>
  );
}

/** How one run of a check ended, with the end of its output. */
export function Outcome({ label, observation }: { label: string; observation: Observation }) {
  const { passed, measurement, output, command } = observation;
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div>
        <p className="flex items-center gap-2 font-medium text-xs">
          {label}
          <ClaimStatus plain status={passed ? 'passed' : 'failed'} />
        </p>
        <p className="text-muted text-xs">{describeObservation(observation)}</p>
      </div>
      {measurement && <p>{describeMeasurement(measurement)}</p>}
      {(command || output) && (
        <Output label={`Output: ${label}`} className="max-h-56 flex-1">
          {output}
        </Output>
      )}
    </div>
  );
}

/** What a check left besides its output: a ruling, pictures, a checklist's items. */
export function Exhibits({ run, observation }: { run: string; observation: Observation }) {
  const { ruling, items } = observation;
  return (
    <>
      {ruling && (
        <div className="flex flex-col gap-1 border-line-strong border-l-2 pl-3">
          <p className="font-medium text-xs">The judge’s opinion</p>
          <Markdown>{ruling.rationale}</Markdown>
          <p className="flex flex-wrap gap-1">
            {[...new Set(ruling.files)].map((file) => (
              <Code key={file}>{file}</Code>
            ))}
          </p>
        </div>
      )}
      <Screenshots run={run} observation={observation} />
      {items && (
        <PagedRows items={itemsInOrder(observation)} size={15} className="flex items-start gap-3 px-3 py-2">
          {({ text, status, evidence }) => (
            <>
              <div className="min-w-0 flex-1">
                {text}
                <p className="text-muted text-xs">{evidence}</p>
              </div>
              <ClaimStatus plain status={status} />
            </>
          )}
        </PagedRows>
      )}
    </>
  );
}

export function ClaimSummary(props: { status: keyof typeof STATUS_WORDS; statement: string; detail: string }) {
  return (
    <span className="flex items-start gap-3">
      <span className="min-w-0 flex-1">{props.statement}</span>
      <span className="mt-px max-w-[40%] truncate text-muted text-xs">{props.detail}</span>
      <span className="flex w-24 shrink-0 justify-end">
        <ClaimStatus status={props.status} />
      </span>
    </span>
  );
}
