import { clsx } from 'clsx';
import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

export const tabClass = (active: boolean) =>
  clsx(
    '-mb-px flex items-center gap-1.5 border-b-2 px-2 py-2 font-medium -outline-offset-2 focus-visible:rounded-md',
    active ? 'border-accent text-ink' : 'border-transparent text-muted hover:text-ink',
  );

interface TabsProps<Id extends string> {
  label: string;
  tabs: { id: Id; label: ReactNode; count?: number }[];
  value: Id;
  onChange(id: Id): void;
  /** Arrow keys only move the focus, for tabs whose change takes work and can be refused. */
  manual?: boolean;
  /** Shown at the right of the tabs. */
  actions?: ReactNode;
  /** The content of the chosen tab, which fills the height that is left. */
  children: ReactNode;
  className?: string;
}

export function Tabs<Id extends string>(props: TabsProps<Id>) {
  const { label, tabs, value, onChange, manual, actions, children, className } = props;
  return (
    <Radix.Root
      value={value}
      activationMode={manual ? 'manual' : 'automatic'}
      onValueChange={(id) => onChange(id as Id)}
      className={clsx('flex min-h-0 flex-1 flex-col', className)}
    >
      <div className="flex shrink-0 items-center justify-between gap-4 border-b">
        <Radix.List aria-label={label} className="flex gap-2">
          {tabs.map((tab) => (
            <Radix.Trigger key={tab.id} value={tab.id} className={tabClass(tab.id === value)}>
              {tab.label}
              {tab.count !== undefined && <span className="font-normal text-muted tabular-nums">{tab.count}</span>}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {actions && <div className="flex items-center gap-2">{actions}</div>}
      </div>
      <Radix.Content value={value} className="flex min-h-0 flex-1 flex-col pt-3 -outline-offset-2">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
