import { useSubscription } from '@trpc/tanstack-react-query';
import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import type { AuditProgress } from '../../../shared/branch-audit/types.ts';
import { trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Section } from '../../ui/layout.tsx';
import { RunningCommands } from '../../ui/running-commands.tsx';
import { ErrorNotice, Loading } from '../../ui/states.tsx';
import { BranchAuditResults } from './findings.tsx';

interface Choices {
  base?: string;
  gates?: string[];
}

/** The audit runs for as long as this is mounted. */
function Audit(request: Choices & { folder: string }) {
  // A subscription forgets its data when it ends.
  const [data, onData] = useState<AuditProgress>({ commands: [] });
  const { error } = useSubscription(trpc.projects.audit.subscriptionOptions(request, { onData }));
  if (error) return <ErrorNotice error={error} title="This branch cannot be audited" />;
  if (data.audit) return <BranchAuditResults audit={data.audit} />;
  return (
    <div className="flex min-w-0 flex-col items-center gap-1">
      <Loading label="Running the project’s tests on the base and on your files…" />
      <RunningCommands state={data} />
    </div>
  );
}

function AuditDialog({ folder, onClose }: { folder: string; onClose(): void }) {
  const [base, setBase] = useState('');
  const [gate, setGate] = useState('');
  const [{ round, ...choices }, setAsked] = useState<Choices & { round: number }>({ round: 0 });
  return (
    <Dialog title="Audit of this branch" size="side" onClose={onClose}>
      <form
        className="grid grid-cols-[1fr_2fr_auto] items-end gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          setAsked({ round: round + 1, base: base.trim() || undefined, gates: gate.trim() ? [gate] : undefined });
        }}
      >
        <TextField label="Base" placeholder="The default branch" mono value={base} onChange={setBase} />
        <TextField label="Test command" placeholder="The project’s own" mono value={gate} onChange={setGate} />
        <Button type="submit">Audit again</Button>
      </form>
      <Audit key={round} folder={folder} {...choices} />
    </Dialog>
  );
}

export function AuditBranch({ folder }: { folder: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Section
      title="Work that is there already"
      hint="Finds weakened and broken tests, committed or not. It needs no agent."
    >
      <div>
        <Button icon={ShieldCheck} onClick={() => setOpen(true)}>
          Audit this branch
        </Button>
      </div>
      {isOpen && <AuditDialog folder={folder} onClose={() => setOpen(false)} />}
    </Section>
  );
}
