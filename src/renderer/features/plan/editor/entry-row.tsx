import { type ReactNode, useEffect, useRef } from 'react';
import { type Path, useField, useReveal } from '../../../ui/form/form.ts';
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
  const { error } = useField(at);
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
      <Disclosure row defaultOpen={added} reveal={useReveal(at)} summary={summary}>
        {children}
      </Disclosure>
    </li>
  );
}

/** An entry's rarer fields, which are those with these `keys`. */
export function MoreOptions({ at, keys, children }: { at: Path; keys: string[]; children: ReactNode }) {
  const reveal = useReveal(...keys.map((key) => [...at, key]));
  return (
    <Disclosure reveal={reveal} summary={<span className="text-muted">More options</span>}>
      {children}
    </Disclosure>
  );
}
