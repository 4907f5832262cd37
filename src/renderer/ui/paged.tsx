import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { Rows } from './layout.tsx';

interface PagedRowsProps<Item> {
  items: readonly Item[];
  size?: number;
  className?: string;
  children(item: Item, index: number): ReactNode;
}

/** Rows in the flow of a page, a handful at a time. For a list whose order does not change. */
export function PagedRows<Item>({ items, size = 30, className, children }: PagedRowsProps<Item>) {
  const [shown, setShown] = useState(size);
  const left = items.length - shown;
  return (
    <Rows>
      {items.slice(0, shown).map((item, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: rows have no other identity, and keep their order
        <li key={index} className={className}>
          {children(item, index)}
        </li>
      ))}
      {left > 0 && (
        <li className="flex justify-center p-1">
          <Button variant="ghost" size="sm" onClick={() => setShown(shown + 4 * size)}>
            Show more ({left} left)
          </Button>
        </li>
      )}
    </Rows>
  );
}
