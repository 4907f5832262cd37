import { Play } from 'lucide-react';
import { Link } from 'wouter';
import { runRoute } from '../../../shared/routes.ts';
import { currentAudit } from '../../../shared/state/select.ts';
import { waitsForPerson } from '../../../shared/words/report.ts';
import { Button, buttonClass } from '../../ui/button.tsx';
import { Command } from '../../ui/code.tsx';
import { Section } from '../../ui/layout.tsx';
import { PagedRows } from '../../ui/paged.tsx';
import { StatusIcon } from '../../ui/status.tsx';
import { NoteButton } from '../inspect/note-dialog.tsx';
import { Sentence } from '../inspect/sentence.tsx';
import type { AuditProps } from './props.ts';

/** What only waits for a person's yes has a section of its own. */
export function Missing({ state, report, onOpen }: AuditProps & { onOpen(task: string): void }) {
  const missing = report.missing.filter((each) => !waitsForPerson(report, each));
  if (missing.length === 0) return null;
  const audited = currentAudit(state) !== undefined;
  const action =
    state.driven || state.pause || !audited ? (
      <Link href={runRoute(state.id, 'board')} className={buttonClass({ size: 'sm' })}>
        Open the board
      </Link>
    ) : (
      <NoteButton
        run={state.id}
        button={{ size: 'sm', variant: 'primary', icon: Play, children: 'Continue with what is missing' }}
        title="Continue with what is missing"
        description="Blocked tasks are tried again, and a worker goes after the rest. What has landed is kept."
        field="A note for the workers"
        optional
        submit="Continue"
        request={(note) => ({ type: 'continue', note: note || undefined })}
      />
    );
  return (
    <Section title="What is missing" count={missing.length} actions={action}>
      <PagedRows items={missing} size={8} className="flex items-start gap-2.5 px-3 py-2.5">
        {({ kind, subject, text, command }) => {
          const task = kind === 'task' || kind === 'finding' ? state.tasks.get(subject) : undefined;
          const pending = task ? kind === 'task' : !audited;
          return (
            <>
              <StatusIcon kind={task?.blocked ? 'needs-you' : pending ? 'waiting' : 'bad'} className="mt-0.75" />
              <div className="flex min-w-0 flex-1 flex-col gap-1.5">
                <Sentence>{text}</Sentence>
                {command && <Command>{command}</Command>}
              </div>
              {task && (
                <Button size="sm" className="-my-0.75" onClick={() => onOpen(subject)}>
                  Open {subject}
                </Button>
              )}
            </>
          );
        }}
      </PagedRows>
    </Section>
  );
}
