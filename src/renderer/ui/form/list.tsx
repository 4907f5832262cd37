import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../button.tsx';
import { type Path, useField } from './form.ts';

interface ListProps<Entry> {
  at: Path;
  /** What one entry is called. */
  noun: string;
  blank: Entry;
  /** Whether removing the last entry removes the key. */
  optional?: boolean;
  children(at: Path, index: number): ReactNode;
}

/** Short entries, all open, which can be added and removed. */
export function List<Entry>({ at, noun, blank, optional, children }: ListProps<Entry>) {
  const { value = [], set, error } = useField<Entry[]>(at);
  const remove = (index: number) => set(optional && value.length === 1 ? undefined : value.toSpliced(index, 1));
  return (
    <div className="flex flex-col gap-2">
      {value.map((_, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an entry is known by its place alone
        <div key={index} className="flex items-start gap-2">
          <div className="min-w-0 flex-1">{children([...at, index], index)}</div>
          <IconButton icon={Trash2} label={`Remove ${noun} ${index + 1}`} onClick={() => remove(index)} />
        </div>
      ))}
      {!value.length && error && <p className="text-bad text-xs">{error}</p>}
      <Button size="sm" icon={Plus} className="self-start" onClick={() => set([...value, blank])}>
        Add {noun}
      </Button>
    </div>
  );
}
