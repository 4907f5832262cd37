import { useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { BUILT_IN_AGENTS } from '../../../shared/config.ts';
import { type Outputs, trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Command } from '../../ui/code.tsx';
import { Disclosure, Rows, Section } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Status } from '../../ui/status.tsx';

type Diagnosis = Outputs['settings']['diagnose'][number];

const STATES = {
  ok: ['good', 'Ready'],
  warning: ['warning', 'Not ready'],
  problem: ['bad', 'Needs fixing'],
} as const;

// It starts several programs, so it is asked again only on request.
export const useDiagnosis = () => useQuery(trpc.settings.diagnose.queryOptions(undefined, { staleTime: Infinity }));

const isAgent = ({ id }: Diagnosis) => BUILT_IN_AGENTS.some((agent) => agent === id);

function Fix({ finding }: { finding: Diagnosis }) {
  const lines = finding.fix?.split('\n') ?? [];
  // The fix for the roles repeats those of the agents above it.
  if (finding.id === 'roles' && lines.some((line) => line.includes('Run: '))) {
    return <p>Install and sign in to one of the agents above. One is enough.</p>;
  }
  return lines.map((line) => {
    const command = /^(?:Run|Update it): (.+)/.exec(line)?.[1];
    return command ? (
      <Command key={line}>{command}</Command>
    ) : (
      <p key={line} className="text-muted text-xs">
        {line}
      </p>
    );
  });
}

function FindingRow({ finding }: { finding: Diagnosis }) {
  const { id, title, state, detail } = finding;
  const [kind, word] = STATES[state];
  const text = <p className="whitespace-pre-line text-muted">{detail}</p>;
  return (
    <li className="flex items-start gap-3 px-4 py-2.5">
      <span className="w-28 shrink-0 font-medium">{title}</span>
      <div className="flex min-w-0 flex-1 flex-col gap-1.5">
        {id === 'roles' && state === 'ok' ? (
          <Disclosure summary={<span className="text-muted">Each has an agent</span>}>{text}</Disclosure>
        ) : (
          text
        )}
        <Fix finding={finding} />
      </div>
      <span className="flex w-24 shrink-0 justify-end">
        <Status plain kind={kind}>
          {word}
        </Status>
      </span>
    </li>
  );
}

/** What `goalpost doctor` finds, the agents first. */
export function SetupChecks() {
  const query = useDiagnosis();
  const again = (
    <Button size="sm" icon={RefreshCw} busy={query.isFetching} onClick={() => query.refetch()}>
      Check again
    </Button>
  );
  const rank = (finding: Diagnosis) => (isAgent(finding) ? 0 : finding.id === 'roles' ? 1 : 2);
  return (
    <Section title="This machine" hint="Which agents were found, and who pays for them." actions={again}>
      <Loaded query={query} label="Looking for agents…">
        {(findings) => (
          <Rows>
            {findings
              .filter(({ id, state }) => id !== 'config' || state !== 'ok')
              .toSorted((a, b) => rank(a) - rank(b))
              .map((finding) => (
                <FindingRow key={finding.id} finding={finding} />
              ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
