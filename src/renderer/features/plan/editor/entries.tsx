import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../../ui/button.tsx';
import { TextField } from '../../../ui/fields.tsx';
import { type Path, useField } from '../../../ui/form/form.ts';
import { Rows, Section } from '../../../ui/layout.tsx';
import { EntryRow } from './entry-row.tsx';
import { useEntries } from './use-entries.ts';

/** Other entries point at an id, so one that is empty or taken never reaches the plan. */
function IdField({ at, ids, fixed }: { at: Path; ids: string[]; fixed?: boolean }) {
  const { value: id = '', set, error } = useField<string>(at);
  const [typed, setTyped] = useState<string>();
  const [refused, setRefused] = useState<string>();
  const faultOf = (text: string) => {
    if (!text) return 'Fill this in';
    return text !== id && ids.includes(text) ? 'This id is taken' : undefined;
  };
  return (
    <TextField
      label="Id"
      mono
      className="w-56"
      disabled={fixed}
      hint={fixed && 'The run knows it by this id.'}
      value={typed ?? id}
      error={faultOf(typed?.trim() ?? id) ?? refused ?? error}
      onChange={(text) => {
        setTyped(text);
        setRefused(undefined);
        if (!faultOf(text.trim())) set(text.trim());
      }}
      onBlur={() => {
        if (typed?.trim() && faultOf(typed.trim())) setRefused(`“${typed.trim()}” is taken, so this stays ${id}`);
        setTyped(undefined);
      }}
    />
  );
}

interface EntriesProps<Entry> {
  list: 'criteria' | 'gates' | 'tasks';
  title: string;
  hint?: string;
  noun: string;
  /** A new entry's id is this and a number. */
  prefix: string;
  blank: object;
  fixedIds?: string[];
  nameOf(entry: Entry): string | undefined;
  children(at: Path, entry: Entry): ReactNode;
}

/** Criteria, gates or tasks. */
export function Entries<Entry extends { id: string }>(props: EntriesProps<Entry>) {
  const { list, title, hint, noun, prefix, blank, fixedIds = [], nameOf, children } = props;
  const { entries, keys, addedKey, add, remove } = useEntries<Entry>([list]);
  const ids = entries.map(({ id }) => id);
  const addBlank = () => {
    let number = entries.length + 1;
    while ([...ids, ...fixedIds].includes(prefix + number)) number += 1;
    add({ id: prefix + number, ...blank } as Entry);
  };
  return (
    <Section title={title} hint={hint} count={entries.length}>
      {entries.length > 0 && (
        <Rows>
          {entries.map((entry, index) => (
            <EntryRow
              key={keys[index]}
              at={[list, index]}
              added={keys[index] === addedKey}
              name={nameOf(entry) ?? `New ${noun}`}
              detail={<span className="font-mono">{entry.id}</span>}
            >
              {children([list, index], entry)}
              <div className="flex items-start justify-between gap-3 border-t pt-3">
                <IdField at={[list, index, 'id']} ids={ids} fixed={fixedIds.includes(entry.id)} />
                <Button size="sm" icon={Trash2} className="mt-6" onClick={() => remove(index)}>
                  Remove this {noun}
                </Button>
              </div>
            </EntryRow>
          ))}
        </Rows>
      )}
      <Button size="sm" icon={Plus} className="self-start" onClick={addBlank}>
        Add {noun}
      </Button>
    </Section>
  );
}
