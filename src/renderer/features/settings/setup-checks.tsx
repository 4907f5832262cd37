import { useQuery } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Command } from '../../ui/code.tsx';
import { Rows, Section } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Status } from '../../ui/status.tsx';

const STATES = {
  ok: ['good', 'Ready'],
  warning: ['warning', 'Not ready'],
  problem: ['bad', 'Needs fixing'],
} as const;

// It starts several programs, so it is asked again only on request.
export const useDiagnosis = () => useQuery(trpc.settings.diagnose.queryOptions(undefined, { staleTime: Infinity }));

function FixStep({ line }: { line: string }) {
  const command = /^(?:Run|Update it): (.+)/.exec(line)?.[1];
  return command ? <Command>{command}</Command> : <p>{line}</p>;
}

/** What `goalpost doctor` finds. */
export function SetupChecks() {
  const query = useDiagnosis();
  const again = (
    <Button size="sm" icon={RefreshCw} busy={query.isFetching} onClick={() => query.refetch()}>
      Check again
    </Button>
  );
  return (
    <Section title="This machine" hint="Which agents were found, and who pays for them." actions={again}>
      <Loaded query={query} label="Looking for agents…">
        {(findings) => (
          <Rows>
            {findings.map(({ id, title, state, detail, fix }) => (
              <li key={id} className="flex items-start gap-3 px-4 py-2.5">
                <span className="w-28 shrink-0 font-medium">{title}</span>
                <div className="flex min-w-0 flex-1 flex-col gap-1.5">
                  <p className="whitespace-pre-line text-muted">{detail}</p>
                  {fix?.split('\n').map((line) => (
                    <FixStep key={line} line={line} />
                  ))}
                </div>
                <span className="flex w-24 shrink-0 justify-end">
                  <Status plain kind={STATES[state][0]}>
                    {STATES[state][1]}
                  </Status>
                </span>
              </li>
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
