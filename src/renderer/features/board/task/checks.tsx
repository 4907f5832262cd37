import type { Failure, Proof } from '../../../../shared/evidence.ts';
import { claimsOf } from '../../../../shared/plan.ts';
import { sealedOf } from '../../../../shared/state/select.ts';
import type { RunState } from '../../../../shared/state/types.ts';
import { Command, Output } from '../../../ui/code.tsx';
import { Disclosure } from '../../../ui/layout.tsx';
import { PagedRows } from '../../../ui/paged.tsx';
import { Notice } from '../../../ui/states.tsx';
import { ClaimSummary, Exhibits, Outcome } from '../../inspect/evidence.tsx';
import { Sentence } from '../../inspect/sentence.tsx';

export function Failures({ failures }: { failures: Failure[] }) {
  return failures.map(({ kind, subject, message, output }) => (
    <Notice key={kind + subject + message} kind="warning">
      <Sentence>{message}</Sentence>
      {output && <Output label={`Output of ${subject}`}>{output}</Output>}
    </Notice>
  ));
}

/** What Goalpost's own checks found of one change. */
export function Checks({ state, proof }: { state: RunState; proof: Proof }) {
  const claims = claimsOf(sealedOf(state).plan);
  const hasRow = ({ kind, subject }: Failure) => proof.claims.some(({ of, id }) => of === kind && id === subject);
  return (
    <>
      <Failures failures={proof.failures.filter((failure) => !hasRow(failure))} />
      {proof.claims.length > 0 && (
        <PagedRows items={proof.claims}>
          {({ of, id, status, reason, observation }) => {
            const claim = claims.find((each) => each.of === of && each.id === id);
            return (
              <Disclosure
                row
                defaultOpen={status === 'failed'}
                summary={<ClaimSummary status={status} statement={claim?.statement ?? id} detail={`${of} ${id}`} />}
              >
                {reason && <Sentence>{reason}</Sentence>}
                {observation?.command && <Command>{observation.command}</Command>}
                {observation && <Outcome label="This change" observation={observation} />}
                {observation && <Exhibits run={state.id} observation={observation} />}
              </Disclosure>
            );
          }}
        </PagedRows>
      )}
      {proof.claims.length + proof.failures.length === 0 && (
        <p className="text-muted">No gate or criterion applies to this task.</p>
      )}
    </>
  );
}
