import { useMutation } from '@tanstack/react-query';
import { ArrowRight } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { plural } from '../../../shared/format.ts';
import type { PlanInput } from '../../../shared/plan.ts';
import { runRoute } from '../../../shared/routes.ts';
import { type Outputs, trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Checkbox, TextArea, TextField } from '../../ui/fields.tsx';
import { ErrorNotice } from '../../ui/states.tsx';
import { useStored } from '../../ui/use-stored.ts';
import { Attachments } from './attachments.tsx';
import { ChosenPlan, OtherPlans } from './found-plans.tsx';
import { ReconPanel } from './recon-panel.tsx';

type StartFormProps = NonNullable<Outputs['projects']['inspect']> & { opened: Outputs['projects']['open'] };

const GO = { goal: 'Plan it', quick: 'Set up the quick goal', file: 'Review the plan', import: 'Import the plan' };

export function StartForm({ project, recon, opened }: StartFormProps) {
  const { folder, uncommitted } = project;
  const [, navigate] = useLocation();
  const [plan, setPlan] = useState(opened.isPlan ? opened.plans[0] : undefined);
  const [goal, setGoal] = useStored(`goal:${folder}`);
  const [until, setUntil] = useState('');
  const [attachments, setAttachments] = useState<PlanInput[]>([]);
  // Without a commit, leaving them out would start from nothing.
  const [includeUncommitted, setIncludeUncommitted] = useState(!project.head && uncommitted.length > 0);
  const create = useMutation(
    trpc.runs.create.mutationOptions({
      onSuccess(run) {
        if (!plan) setGoal('');
        navigate(runRoute(run), { replace: true });
      },
    }),
  );

  const typed = until.trim() ? ({ kind: 'quick', until } as const) : ({ kind: 'goal', attachments } as const);
  const source = plan ? { kind: plan.kind, path: plan.path } : typed;
  const ready = Boolean(plan ?? goal.trim());
  const without = (path: string) => (inputs: PlanInput[]) => inputs.filter((input) => input.path !== path);
  return (
    <div className="grid gap-10 md:grid-cols-[minmax(0,6fr)_minmax(0,5fr)]">
      <div className="flex flex-col gap-7">
        <form
          className="flex flex-col gap-4"
          onSubmit={(event) => {
            event.preventDefault();
            const shown = recon.commands.map(({ run }) => run);
            if (ready && !create.isPending)
              create.mutate({ folder, goal: plan?.goal ?? goal, source, includeUncommitted, shown });
          }}
        >
          {plan ? (
            <ChosenPlan plan={plan} />
          ) : (
            <>
              <div className="flex flex-col gap-2">
                <h2 className="font-semibold">What do you want?</h2>
                <TextArea
                  label="Goal"
                  hideLabel
                  autoFocus
                  rows={5}
                  placeholder="Say it as you would to a colleague. The planner asks about whatever is unclear."
                  value={goal}
                  onChange={setGoal}
                />
                {source.kind === 'goal' && (
                  <Attachments
                    inputs={attachments}
                    onAdd={(input) => setAttachments((inputs) => [...without(input.path)(inputs), input])}
                    onRemove={(path) => setAttachments(without(path))}
                  />
                )}
              </div>
              <TextField
                label="Quick goal: done when this command passes"
                hint="Optional. It skips the questions, and one worker goes on until the command passes."
                mono
                value={until}
                onChange={setUntil}
              />
            </>
          )}
          {uncommitted.length > 0 && (
            <Checkbox
              label={`Include my ${plural(uncommitted.length, 'uncommitted file')}`}
              hint={uncommitted.slice(0, 5).join(', ') + (uncommitted.length > 5 ? ', …' : '')}
              checked={includeUncommitted}
              onChange={setIncludeUncommitted}
            />
          )}
          <ErrorNotice error={create.error} />
          <div className="flex justify-end gap-2">
            {plan && (
              <Button variant="ghost" onClick={() => setPlan(undefined)}>
                Write a goal instead
              </Button>
            )}
            <Button type="submit" variant="primary" busy={create.isPending} disabled={!ready}>
              {GO[source.kind]}
              <ArrowRight size={14} />
            </Button>
          </div>
        </form>
        <OtherPlans plans={opened.plans.filter((other) => other !== plan)} onChoose={setPlan} />
      </div>
      <ReconPanel project={project} recon={recon} />
    </div>
  );
}
