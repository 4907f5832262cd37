import { clsx } from 'clsx';

export function TaskId({ className, children }: { className?: string; children: string }) {
  return (
    <span
      title={children}
      className={clsx('max-w-28 shrink-0 truncate font-mono font-normal text-muted text-xs', className)}
    >
      {children}
    </span>
  );
}
