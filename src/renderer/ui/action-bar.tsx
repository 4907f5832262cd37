import type { ReactNode } from 'react';
import { ErrorNotice } from './states.tsx';

/** Stays at the foot of a page, so that its main action and any refusal are always in sight. */
export function ActionBar({ error, children }: { error?: unknown; children: ReactNode }) {
  return (
    <div className="flex shrink-0 flex-col gap-2 border-t bg-surface px-6 py-3">
      {Boolean(error) && (
        <div className="max-h-48 overflow-y-auto">
          <ErrorNotice error={error} />
        </div>
      )}
      <div className="flex items-center justify-end gap-2">{children}</div>
    </div>
  );
}
