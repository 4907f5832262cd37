import { useState } from 'react';
import { type Path, useField } from '../../../ui/form/form.ts';

/** A list in a form, with keys that stay with its rows while their ids and paths are edited. */
export function useEntries<Entry>(at: Path, optional?: boolean) {
  const { value: entries = [], set } = useField<Entry[]>(at);
  const [removedKeys, setRemovedKeys] = useState<number[]>([]);
  const [addedKey, setAddedKey] = useState<number>();
  // Entries join at the end, so each is numbered by its arrival.
  const nextKey = entries.length + removedKeys.length;
  const keys = [...Array(nextKey).keys()].filter((key) => !removedKeys.includes(key));
  return {
    entries,
    keys,
    addedKey,
    set,
    add(entry: Entry) {
      setAddedKey(nextKey);
      set([...entries, entry]);
    },
    remove(index: number) {
      setRemovedKeys([...removedKeys, ...keys.slice(index, index + 1)]);
      set(optional && entries.length === 1 ? undefined : entries.toSpliced(index, 1));
    },
  };
}
