import { clsx } from 'clsx';

export function TaskId({ className, children }: { className?: string; children: string }) {
  return (
    <span title={children} className={clsx('max-w-28 shrink-0 truncate font-normal text-muted text-xs', className)}>
      {/* The line keeps the metrics of the text beside it, or the id would stand higher. */}
      <span className="font-mono leading-none">{children}</span>
    </span>
  );
}
