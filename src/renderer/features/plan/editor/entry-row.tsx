import { type ReactNode, useEffect, useRef } from 'react';
import { type Path, useField } from '../../../ui/form/form.ts';
import { Disclosure } from '../../../ui/layout.tsx';
import { Status } from '../../../ui/status.tsx';

interface EntryRowProps {
  at: Path;
  /** Just now, so it opens and takes the focus. */
  added: boolean;
  name: string;
  detail: ReactNode;
  children: ReactNode;
}

/** A row that opens into its fields. */
export function EntryRow({ at, added, name, detail, children }: EntryRowProps) {
  const { error, reveal } = useField(at);
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (added) row.current?.querySelector<HTMLElement>('input, textarea')?.focus();
  }, [added]);
  const summary = (
    <div className="flex items-center gap-2">
      <span className="min-w-0 flex-1 truncate">{name}</span>
      {error && <Status kind="bad">Needs fixing</Status>}
      <span className="max-w-48 truncate text-muted text-xs">{detail}</span>
    </div>
  );
  return (
    <li ref={row}>
      <Disclosure row defaultOpen={added} reveal={reveal} summary={summary}>
        {children}
      </Disclosure>
    </li>
  );
}

/** An entry's rarer fields. They open with any fault of the entry, since it may lie among them. */
export function MoreOptions({ at, children }: { at: Path; children: ReactNode }) {
  return (
    <Disclosure reveal={useField(at).reveal} summary={<span className="text-muted">More options</span>}>
      {children}
    </Disclosure>
  );
}
