import { Check, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Request } from '../../../shared/requests.ts';
import { useAct } from '../../api/use-act.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/states.tsx';
import { NoteButton } from './note-dialog.tsx';

interface DecisionProps {
  run: string;
  /** What is being decided. */
  subject: string;
  /** The word for yes. */
  accept: string;
  request(decision: { accept: boolean; note?: string }): Request;
  /** What sending it back leads to, where that is no worker's change. */
  sentBackTo?: string;
  /** Further buttons, at the left. */
  children?: ReactNode;
}

/** Yes, or back to a worker with a note. */
export function Decision({ run, subject, accept, request, sentBackTo, children }: DecisionProps) {
  const act = useAct(run);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        {children}
        <NoteButton
          run={run}
          button={{ icon: Undo2, className: 'ml-auto', children: 'Send back' }}
          title={`Send back: ${subject}`}
          description={sentBackTo ?? 'A worker gets your note, and its change goes through the same checks and review.'}
          field="What should be different?"
          submit="Send back"
          request={(note) => request({ accept: false, note })}
        />
        <Button
          variant="primary"
          icon={Check}
          busy={act.isPending}
          onClick={() => act.mutate(request({ accept: true }))}
        >
          {accept}
        </Button>
      </div>
      <ErrorNotice error={act.error} />
    </>
  );
}
