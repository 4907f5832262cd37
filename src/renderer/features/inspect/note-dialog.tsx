import { type ReactNode, useId, useState } from 'react';
import type { Request } from '../../../shared/requests.ts';
import { useAct } from '../../api/use-act.ts';
import { useDraft } from '../../api/use-draft.ts';
import { Button, type ButtonProps } from '../../ui/button.tsx';
import { TextArea } from '../../ui/fields.tsx';
import { ErrorNotice } from '../../ui/states.tsx';
import { ConfirmDialog } from './confirm-dialog.tsx';

interface NoteProps {
  run: string;
  title: string;
  description: ReactNode;
  field: string;
  submit: string;
  /** Whether the request makes sense with no note. */
  optional?: boolean;
  /** What the field starts with. */
  initial?: string;
  request(note: string): Request;
}

function NoteDialog({ onClose, ...props }: NoteProps & { onClose(): void }) {
  const form = useId();
  // The request names what the note is about.
  const [note = props.initial ?? '', setNote] = useDraft<string>(
    `note ${JSON.stringify(props.request(''))}`,
    props.run,
  );
  const act = useAct(props.run, () => {
    setNote(undefined);
    onClose();
  });
  const ready = props.optional || note.trim() !== '';
  return (
    <ConfirmDialog
      title={props.title}
      description={props.description}
      onClose={onClose}
      confirm={{ type: 'submit', form, busy: act.isPending, disabled: !ready, children: props.submit }}
    >
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          if (ready && !act.isPending) act.mutate(props.request(note.trim()));
        }}
      >
        <TextArea label={props.optional ? `${props.field} (optional)` : props.field} value={note} onChange={setNote} />
      </form>
      <ErrorNotice error={act.error} />
    </ConfirmDialog>
  );
}

/** A button that asks for a note, and then sends a request with it. */
export function NoteButton({ button, ...note }: NoteProps & { button: ButtonProps }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {open && <NoteDialog {...note} onClose={() => setOpen(false)} />}
    </>
  );
}
