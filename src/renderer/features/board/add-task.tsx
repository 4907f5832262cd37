import { Plus } from 'lucide-react';
import { useState } from 'react';
import { type Plan, type Task, taskSchema } from '../../../shared/plan.ts';
import { liveTasks } from '../../../shared/state/select.ts';
import type { RunState } from '../../../shared/state/types.ts';
import { useAct } from '../../api/use-act.ts';
import { useDraft } from '../../api/use-draft.ts';
import { Button } from '../../ui/button.tsx';
import { FormContext, fieldMessages, type Path, withValue } from '../../ui/form/form.ts';
import { ErrorNotice } from '../../ui/states.tsx';
import { ConfirmDialog } from '../inspect/confirm-dialog.tsx';
import { TaskFields } from '../plan/editor/task-fields.tsx';

interface AddTaskProps {
  state: RunState;
  plan: Plan;
}

function blankTask({ tasks }: RunState): Task {
  let number = tasks.size + 1;
  while (tasks.has(`T${number}`)) number++;
  return { ...taskSchema.parse({ id: `T${number}`, title: '-', brief: '-', files: ['**'] }), title: '', brief: '' };
}

function AddTaskDialog({ state, plan, onClose }: AddTaskProps & { onClose(): void }) {
  const blank = blankTask(state);
  const [draft, setDraft] = useDraft<Task>('new-task', state.id);
  // Another task may have taken the draft's id since.
  const task = { ...(draft ?? blank), id: blank.id };
  const [tried, setTried] = useState(false);
  const act = useAct(state.id, () => {
    setDraft(undefined);
    onClose();
  });
  const { data, error } = taskSchema.safeParse(task, { error: fieldMessages });
  const set = (path: Path, value: unknown) => setDraft(withValue(task, path, value));
  const add = () => {
    setTried(true);
    if (data) act.mutate({ type: 'add-task', task: data });
  };
  return (
    <ConfirmDialog
      size="md"
      title={`Add task ${task.id}`}
      description="It is built, checked and reviewed like the others. What has landed is kept."
      onClose={onClose}
      confirm={{ busy: act.isPending, onClick: add, children: 'Add task' }}
    >
      <FormContext value={{ value: task, problems: (tried && error?.issues) || [], set }}>
        <TaskFields
          at={[]}
          task={task}
          plan={{ ...plan, tasks: liveTasks(state).map(({ definition }) => definition) }}
        />
      </FormContext>
      <ErrorNotice error={act.error} />
    </ConfirmDialog>
  );
}

export function AddTask(props: AddTaskProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" size="sm" icon={Plus} onClick={() => setOpen(true)}>
        Add a task
      </Button>
      {open && <AddTaskDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
