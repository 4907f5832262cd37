import { useMutation, useQuery } from '@tanstack/react-query';
import { baseName } from '../../../shared/format.ts';
import { trpc } from '../../api/client.ts';
import { useDraft } from '../../api/use-draft.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextArea } from '../../ui/fields.tsx';
import { ErrorNotice, Loaded } from '../../ui/states.tsx';

export function MemoryDialog({ folder, onClose }: { folder: string; onClose(): void }) {
  const query = useQuery(trpc.settings.readMemory.queryOptions({ folder }, { gcTime: 0 }));
  const [text, setText] = useDraft<string>(`memory:${folder}`);
  const discard = () => {
    setText(undefined);
    onClose();
  };
  const save = useMutation(trpc.settings.writeMemory.mutationOptions({ onSuccess: discard }));
  return (
    <Dialog
      size="md"
      title={`Memory of ${baseName(folder)}`}
      description="Commands, traps and conventions that earlier runs learned. Later plans and workers get the parts that apply."
      onClose={onClose}
      footer={
        <>
          <Button onClick={discard}>{text === undefined ? 'Cancel' : 'Discard'}</Button>
          <Button
            variant="primary"
            busy={save.isPending}
            disabled={text === undefined}
            onClick={() => save.mutate({ folder, text: text ?? '' })}
          >
            Save
          </Button>
        </>
      }
    >
      <Loaded query={query}>
        {(saved) => (
          <TextArea
            label="Memory"
            hideLabel
            autoFocus
            mono
            rows={12}
            placeholder="Nothing yet. Write one fact a line."
            value={text ?? saved}
            onChange={setText}
          />
        )}
      </Loaded>
      <ErrorNotice error={save.error} />
    </Dialog>
  );
}
