import { MessageSquarePlus, Pencil } from 'lucide-react';
import { Link } from 'wouter';
import type { Plan } from '../../../shared/plan.ts';
import { runRoute } from '../../../shared/routes.ts';
import { decisionsOf } from '../../../shared/state/select.ts';
import type { RunState } from '../../../shared/state/types.ts';
import { buttonClass } from '../../ui/button.tsx';
import { Section } from '../../ui/layout.tsx';
import { PagedRows } from '../../ui/paged.tsx';
import { Tag } from '../../ui/status.tsx';
import { NoteButton } from '../inspect/note-dialog.tsx';

/** The ways to change course in words. */
export function Notes({ state, plan }: { state: RunState; plan: Plan }) {
  const { id: run, notes } = state;
  const overruled = new Set(notes.map(({ overrules }) => overrules));
  const decisions = [
    ...plan.decisions.map((text) => ({ text, by: 'Planner' })),
    ...[...state.tasks].flatMap(([by, task]) => decisionsOf(task).map((text) => ({ text, by }))),
  ];
  return (
    <div className="flex min-h-0 flex-col gap-5 overflow-y-auto p-0.5">
      <Section
        title="Your notes"
        hint="Every worker that starts from now on reads them."
        actions={
          <>
            <Link href={runRoute(run, 'plan')} className={buttonClass({ size: 'sm' })}>
              <Pencil size={14} /> Amend the plan
            </Link>
            <NoteButton
              run={run}
              button={{ size: 'sm', icon: MessageSquarePlus, children: 'Add a note' }}
              title="Add a note"
              description="Workers that are running now will not see it. To change what counts as done, amend the plan."
              field="Note"
              submit="Add note"
              request={(text) => ({ type: 'note', text })}
            />
          </>
        }
      >
        {notes.length === 0 ? (
          <p className="text-muted">None yet.</p>
        ) : (
          <PagedRows items={notes} className="whitespace-pre-wrap px-3 py-2">
            {({ text, overrules }) => (
              <>
                {text}
                {overrules && <p className="text-muted text-xs">Instead of: {overrules}</p>}
              </>
            )}
          </PagedRows>
        )}
      </Section>
      <Section title="Decided for you" hint="Open questions that the planner and the workers settled without asking.">
        {decisions.length === 0 ? (
          <p className="text-muted">None yet.</p>
        ) : (
          <PagedRows items={decisions} className="flex items-center gap-3 px-3 py-2">
            {({ text, by }) => (
              <>
                <span className="min-w-0 flex-1">{text}</span>
                <span className="text-muted text-xs">{by}</span>
                {overruled.has(text.trim()) ? (
                  <Tag>Overruled</Tag>
                ) : (
                  <NoteButton
                    run={run}
                    button={{ size: 'sm', children: 'Overrule' }}
                    title="Overrule a decision"
                    description={`“${text}” Later workers follow you instead. To change what has landed, add a task too.`}
                    field="What should hold instead?"
                    submit="Overrule"
                    request={(note) => ({ type: 'note', text: note, overrules: text })}
                  />
                )}
              </>
            )}
          </PagedRows>
        )}
      </Section>
    </div>
  );
}
