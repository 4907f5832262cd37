import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { type ReactNode, useEffect, useRef, useState } from 'react';

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf?(item: Item): string;
  /** A guess; rows are measured once they are shown. */
  rowHeight: number;
  gap?: number;
  /** Stays at the end as items arrive, until the reader scrolls away from it. */
  follow?: boolean;
  /** The index of the row that is at the top at first. */
  startAt?: number;
  /** Must limit or stretch its height. */
  className?: string;
  children(item: Item): ReactNode;
}

const NEAR_END = 32;

/** A scrolling list that mounts only the rows in sight. */
export function VirtualList<Item>(props: VirtualListProps<Item>) {
  const { label, items, keyOf, rowHeight, gap, follow, startAt, className, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const lastTop = useRef(0);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    getItemKey: (index) => {
      const item = items[index];
      return keyOf && item !== undefined ? keyOf(item) : index;
    },
    gap,
    overscan: 6,
  });
  const [first] = useState(startAt);
  useEffect(() => {
    if (first) scroller.current?.scrollTo({ top: first * rowHeight });
  }, [first, rowHeight]);
  const height = rows.getTotalSize();
  useEffect(() => {
    const element = scroller.current;
    if (!follow || !element) return;
    const toEnd = () => atEnd.current && element.scrollTo({ top: height });
    toEnd();
    const observer = new ResizeObserver(toEnd);
    observer.observe(element);
    return () => observer.disconnect();
  }, [follow, height]);

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls
    <div
      ref={scroller}
      role="group"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      className={clsx('overflow-y-auto -outline-offset-2', className)}
      onClickCapture={({ target }) => {
        // A row that the reader opens must not be scrolled out of sight.
        if (target instanceof Element && target.closest('button')) atEnd.current = false;
      }}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        // Rows that grow as they are measured move the end away too, so only a scroll upwards leaves it.
        if (scrollHeight - scrollTop - clientHeight < NEAR_END) atEnd.current = true;
        else if (scrollTop < lastTop.current) atEnd.current = false;
        lastTop.current = scrollTop;
      }}
    >
      <ul className="relative" style={{ height }}>
        {rows.getVirtualItems().map(({ key, index, start }) => {
          const item = items[index];
          return (
            <li
              key={key}
              ref={rows.measureElement}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              className="absolute inset-x-0"
              style={{ top: start }}
            >
              {item !== undefined && children(item)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
