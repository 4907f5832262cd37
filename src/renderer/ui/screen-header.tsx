import { clsx } from 'clsx';
import { Check, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';

const STEPS = ['Goal', 'Questions', 'Plan', 'Build'] as const;

/** Where a run stands on its way from a folder to its first worker. */
export function Steps({ current, asks = true }: { current: (typeof STEPS)[number]; asks?: boolean }) {
  const steps = STEPS.filter((step) => asks || step !== 'Questions');
  return (
    <ol aria-label="Steps" className="flex shrink-0 items-center gap-1.5 px-2 text-muted text-xs">
      {steps.map((step, index) => (
        <li
          key={step}
          aria-current={step === current ? 'step' : undefined}
          className="flex items-center gap-1.5 aria-[current]:font-semibold aria-[current]:text-ink"
        >
          {index > 0 && <ChevronRight size={12} className="text-line-strong" />}
          {index < steps.indexOf(current) && <Check size={12} className="-mr-0.5 text-good" />}
          {step}
        </li>
      ))}
    </ol>
  );
}

/** The bar above a project or a run. Its first child is the title, and the others stand at the right. */
export function ScreenHeader({ tabs, children }: { tabs?: ReactNode; children: ReactNode }) {
  return (
    <div className="shrink-0 border-b bg-surface px-6">
      <div className={clsx('flex items-center gap-3 pt-3 *:first:flex-1', tabs ? 'pb-1' : 'pb-3')}>{children}</div>
      {tabs}
    </div>
  );
}
