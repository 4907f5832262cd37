import { Check, Pencil } from 'lucide-react';
import { useState } from 'react';
import { describePlanChange } from '../../../shared/planning/diff.ts';
import type { Draft, PlanningStage } from '../../../shared/planning/state.ts';
import { useAct } from '../../api/use-act.ts';
import type { RunProps } from '../../api/use-run.ts';
import { ActionBar } from '../../ui/action-bar.tsx';
import { Button } from '../../ui/button.tsx';
import { CommandList } from '../../ui/code.tsx';
import { TextField } from '../../ui/fields.tsx';
import { Bullets } from '../../ui/layout.tsx';
import { Notice } from '../../ui/states.tsx';
import { PlanningProgress } from '../wizard/planning-progress.tsx';
import { PlanEditor } from './editor/plan-editor.tsx';
import { useEdit } from './editor/use-edit.ts';
import { PlanView } from './plan-view.tsx';

function Changes({ draft: { previous, plan } }: { draft: Draft }) {
  if (!previous) return null;
  const changes = describePlanChange(previous, plan);
  return (
    <Notice title="What changed">
      {changes.length ? <Bullets items={changes} /> : 'The planner left the plan as it was.'}
    </Notice>
  );
}

export function ApprovalScreen({ draft, stage, ...run }: RunProps & { draft: Draft; stage: PlanningStage }) {
  const { state, owned } = run;
  const act = useAct(state.id);
  const [edit, setEdit] = useEdit(state.id);
  const [change, setChange] = useState('');
  const { plan, hash, preflight } = draft;
  if (edit) return <PlanEditor run={state.id} hash={hash} request="edit-plan" edit={edit} onEdit={setEdit} />;

  const working = stage.stage === 'working' && owned;
  const dropGate = (id: string) =>
    act.mutate({ type: 'edit-plan', plan: { ...plan, gates: plan.gates.filter((gate) => gate.id !== id) } });
  return (
    <>
      <PlanView
        state={state}
        plan={plan}
        preflight={preflight}
        {...(!working && { onDropGate: dropGate, onTryAgain: () => act.mutate({ type: 'edit-plan', plan }) })}
      >
        <PlanningProgress {...run} stage={stage} />
        {stage.stage === 'commands' && (
          <Notice kind="needs-you" title="May Goalpost run these commands?">
            <p>Before you approve, it tries every check on a copy of the project. None of these has run yet.</p>
            <CommandList commands={stage.commands} />
          </Notice>
        )}
        {(stage.stage === 'approval' || stage.stage === 'commands') && <Changes draft={draft} />}
      </PlanView>
      <ActionBar error={act.error}>
        <form
          className="mr-auto flex max-w-2xl flex-1 gap-2 pr-6"
          onSubmit={(event) => {
            event.preventDefault();
            act.mutate({ type: 'request-change', text: change }, { onSuccess: () => setChange('') });
          }}
        >
          <TextField
            label="Ask for a change"
            hideLabel
            placeholder="Ask for a change in your own words"
            className="flex-1"
            disabled={state.options.demo}
            value={change}
            onChange={setChange}
          />
          <Button type="submit" disabled={!change.trim() || act.isPending}>
            Ask
          </Button>
        </form>
        <Button icon={Pencil} disabled={working} onClick={() => setEdit({ from: hash, plan })}>
          Edit
        </Button>
        {stage.stage === 'commands' ? (
          <Button
            key="allow"
            variant="primary"
            busy={act.isPending}
            onClick={() => act.mutate({ type: 'allow-commands', commands: stage.commands })}
          >
            Allow these commands
          </Button>
        ) : (
          <Button
            key="approve"
            variant="primary"
            icon={Check}
            busy={act.isPending && act.variables.type === 'approve-plan'}
            disabled={stage.stage !== 'approval' || Boolean(preflight?.problems.length)}
            onClick={() => act.mutate({ type: 'approve-plan', hash })}
          >
            Approve and start
          </Button>
        )}
      </ActionBar>
    </>
  );
}
