import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { TerminalDialog } from './terminal-dialog.tsx';

/** `children` say what to try. */
export function TryIt({ run, criterion, children }: { run: string; criterion?: string; children?: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={Play} onClick={() => setOpen(true)}>
        Try it
      </Button>
      {open && (
        <TerminalDialog
          run={run}
          purpose={{ type: 'try-it', criterion }}
          title="Try it"
          description="A checkout of all that has landed. What you change here stays out of the result, and what runs here ends when you are done."
          onClose={() => setOpen(false)}
        >
          {children}
        </TerminalDialog>
      )}
    </>
  );
}
