import { keepPreviousData, skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import type { Plan } from '../../../../shared/plan.ts';
import { api, trpc } from '../../../api/client.ts';
import { ActionBar } from '../../../ui/action-bar.tsx';
import { Button } from '../../../ui/button.tsx';
import { FormContext, type Path, withValue } from '../../../ui/form/form.ts';
import { Tabs } from '../../../ui/tabs.tsx';
import { useDebounced } from '../../../ui/use-debounced.ts';
import { PlanForm } from './plan-form.tsx';
import { describeFault, validatePlan, withoutDanglingIds } from './validate.ts';
import { YamlEditor } from './yaml-editor.tsx';

interface PlanEditorProps {
  run: string;
  plan: Plan;
  hash: string;
  /** `amend` changes a plan that is already approved. */
  request: 'edit-plan' | 'amend';
  onClose(): void;
}

export function PlanEditor({ run, plan: initial, hash, request, onClose }: PlanEditorProps) {
  const [openedAt] = useState(hash);
  const [plan, setPlan] = useState(initial);
  const [yaml, setYaml] = useState<string>();
  const [tried, setTried] = useState(false);
  const { plan: valid, problems } = validatePlan(plan);

  const settled = useDebounced(yaml);
  const parsed = useQuery(
    trpc.plans.fromYaml.queryOptions(settled === undefined ? skipToken : { run, text: settled }, {
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );

  /** Nothing, while the view in use shows faults. */
  const read = async () => {
    setTried(true);
    return yaml === undefined ? valid : (await api.plans.fromYaml.query({ run, text: yaml })).plan;
  };
  const step = useMutation({
    async mutationFn(to: 'form' | 'yaml' | 'save') {
      const edited = await read();
      if (!edited) return;
      setTried(false);
      setPlan(edited);
      if (to === 'form') return setYaml(undefined);
      if (to === 'yaml') {
        const text = await api.plans.toYaml.query({ plan: edited });
        return setYaml((typed) => typed ?? text);
      }
      await api.runs.act.mutate({ run, request: { type: request, plan: edited } });
      onClose();
    },
  });

  const shown = tried && yaml === undefined ? problems : [];
  const set = (path: Path, value: unknown) => setPlan((old) => withoutDanglingIds(withValue(old, path, value)));
  const hint =
    request === 'amend'
      ? 'What has landed is kept, and the report lists the amendment.'
      : 'The checks are tried again after you save.';
  return (
    <>
      <div className={`relative flex min-h-0 flex-1 flex-col ${yaml === undefined ? 'overflow-y-auto' : ''}`}>
        <Tabs
          label="How to edit"
          className={`mx-auto w-full max-w-4xl px-6 pt-3 ${yaml === undefined ? 'flex-none' : ''}`}
          tabs={[
            { id: 'form', label: 'Form' },
            { id: 'yaml', label: 'YAML' },
          ]}
          value={yaml === undefined ? 'form' : 'yaml'}
          onChange={step.mutate}
        >
          {yaml === undefined ? (
            <FormContext value={{ value: plan, problems: shown, set }}>
              <div className="flex flex-col gap-7 pt-2 pb-6">
                <PlanForm plan={plan} />
              </div>
            </FormContext>
          ) : (
            <YamlEditor text={yaml} onChange={setYaml} refusal={parsed.data?.refusal} />
          )}
        </Tabs>
      </div>
      <ActionBar error={shown.map((problem) => describeFault(plan, problem)).join('\n') || step.error || parsed.error}>
        <p className={`mr-auto ${hash === openedAt ? 'text-muted' : 'text-warn'}`}>
          {hash === openedAt || step.isPending ? hint : 'The plan has changed meanwhile. Saving replaces that change.'}
        </p>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          busy={step.isPending && step.variables === 'save'}
          onClick={() => step.mutate('save')}
        >
          {request === 'amend' ? 'Amend the plan' : 'Save the plan'}
        </Button>
      </ActionBar>
    </>
  );
}
