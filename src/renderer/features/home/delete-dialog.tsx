import { useMutation } from '@tanstack/react-query';
import { trpc } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ErrorNotice } from '../../ui/states.tsx';

interface DeleteDialogProps {
  run: string;
  goal: string;
  demo?: boolean;
  onClose(): void;
  onDeleted?(): void;
}

export function DeleteDialog({ run, goal, demo, onClose, onDeleted = onClose }: DeleteDialogProps) {
  const remove = useMutation(trpc.runs.delete.mutationOptions({ onSuccess: () => onDeleted() }));
  return (
    <Dialog
      title="Delete this run?"
      description={<span className="line-clamp-3 font-medium text-ink">{goal}</span>}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" busy={remove.isPending} onClick={() => remove.mutate({ run })}>
            Delete
          </Button>
        </>
      }
    >
      <p className="text-muted">
        Its audit, transcripts and any work that has not landed go for good, which frees their disk space.{' '}
        {demo
          ? 'The demo’s project goes with its last run, unless you have worked in it.'
          : 'Its branch stays in your project.'}
      </p>
      <ErrorNotice error={remove.error} />
    </Dialog>
  );
}
