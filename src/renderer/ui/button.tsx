import { clsx } from 'clsx';
import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';

const VARIANTS = {
  primary: 'border-transparent bg-accent-solid text-white hover:brightness-110',
  secondary: 'border-line-strong/70 bg-surface hover:bg-sunken',
  ghost: 'border-transparent text-muted hover:bg-hover hover:text-ink',
  danger: 'border-transparent bg-bad-solid text-white hover:brightness-110',
};
const SIZES = { sm: 'h-6.5 px-2 text-xs', md: 'h-8 px-3', icon: 'size-7' };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** For a link that looks like a button. */
export const buttonClass = ({ variant = 'secondary', size = 'md' }: Look = {}) =>
  clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md border font-medium',
    'disabled:pointer-events-none disabled:opacity-50',
    VARIANTS[variant],
    SIZES[size],
  );

export interface ButtonProps extends ComponentProps<'button'>, Look {
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses, but keeps the focus. */
  busy?: boolean;
  /** Counts each click of a quick series. Otherwise only the first does: the second would hit what has taken its place. */
  repeats?: boolean;
}

export function Button({ variant, size, icon, busy, repeats, className, children, onClick, ...rest }: ButtonProps) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      aria-busy={busy}
      className={clsx(buttonClass({ variant, size }), className)}
      onClick={(event) => (busy || (event.detail > 1 && !repeats) ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {Icon && <Icon size={14} className={clsx(busy && 'motion-safe:animate-spin')} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button variant="ghost" size="icon" aria-label={label} title={label} {...rest} />;
}
