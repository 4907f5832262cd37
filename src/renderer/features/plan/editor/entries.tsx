import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { type Path, useField } from '../../../ui/form/form.ts';
import { Disclosure, Rows, Section } from '../../../ui/layout.tsx';
import { Status } from '../../../ui/status.tsx';

interface EntriesProps<Entry> {
  list: 'criteria' | 'gates' | 'tasks';
  title: string;
  hint?: string;
  noun: string;
  /** A new entry's id is this and a number. */
  prefix: string;
  blank: object;
  nameOf(entry: Entry): string | undefined;
  children(at: Path, entry: Entry): ReactNode;
}

function Fault({ at }: { at: Path }) {
  return useField(at).error ? <Status kind="bad">Needs fixing</Status> : null;
}

/** Criteria, gates or tasks: rows that open into their fields. */
export function Entries<Entry extends { id: string }>(props: EntriesProps<Entry>) {
  const { list, title, hint, noun, prefix, blank, nameOf, children } = props;
  const { value: entries = [], set } = useField<Entry[]>([list]);
  const [added, setAdded] = useState<string>();
  const add = () => {
    let number = entries.length + 1;
    while (entries.some(({ id }) => id === prefix + number)) number += 1;
    setAdded(prefix + number);
    set([...entries, { id: prefix + number, ...blank } as Entry]);
  };
  return (
    <Section title={title} hint={hint} count={entries.length}>
      {entries.length > 0 && (
        <Rows>
          {entries.map((entry, index) => (
            <li key={entry.id}>
              <Disclosure
                row
                defaultOpen={entry.id === added}
                summary={
                  <div className="flex items-center gap-2">
                    <span className="min-w-0 flex-1 truncate">{nameOf(entry) ?? `New ${noun}`}</span>
                    <Fault at={[list, index]} />
                    <span className="font-mono text-muted text-xs">{entry.id}</span>
                  </div>
                }
              >
                {children([list, index], entry)}
                <Button size="sm" icon={Trash2} className="self-end" onClick={() => set(entries.toSpliced(index, 1))}>
                  Remove this {noun}
                </Button>
              </Disclosure>
            </li>
          ))}
        </Rows>
      )}
      <Button size="sm" icon={Plus} className="self-start" onClick={add}>
        Add {noun}
      </Button>
    </Section>
  );
}
