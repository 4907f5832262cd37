import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { columnClass } from './layout.tsx';
import { ErrorNotice } from './states.tsx';

/** Stays at the foot of a page, so that its main action and any refusal are always in sight. */
export function ActionBar({ wide, error, children }: { wide?: boolean; error?: unknown; children: ReactNode }) {
  return (
    <div className="shrink-0 border-t bg-surface">
      <div className={clsx(columnClass(wide), 'flex flex-col gap-2 py-3')}>
        {Boolean(error) && (
          <div className="max-h-48 overflow-y-auto">
            <ErrorNotice error={error} />
          </div>
        )}
        <div className="flex items-center justify-end gap-2">{children}</div>
      </div>
    </div>
  );
}
