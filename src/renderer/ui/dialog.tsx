import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { Dialog as Radix } from 'radix-ui';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button.tsx';

const CENTRED = 'top-[10vh] left-1/2 max-h-[80vh] -translate-x-1/2 rounded-xl border';
const SIZES = {
  sm: `${CENTRED} w-[min(28rem,92vw)]`,
  md: `${CENTRED} w-[min(40rem,92vw)]`,
  lg: `${CENTRED} h-[80vh] w-[min(64rem,92vw)]`,
  /** A panel along the right edge. */
  side: 'inset-y-0 right-0 w-[min(60rem,94vw)] border-l',
};

interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  size?: keyof typeof SIZES;
  /** Only its buttons close it: Escape belongs to its content, and a stray click would lose work. */
  persistent?: boolean;
  onClose(): void;
  footer?: ReactNode;
  children?: ReactNode;
}

/** Open for as long as it is mounted. */
export function Dialog({ title, description, size = 'sm', persistent, onClose, footer, children }: DialogProps) {
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 bg-[#0007]" />
        <Radix.Content
          {...(!description && { 'aria-describedby': undefined })}
          onEscapeKeyDown={(event) => persistent && event.preventDefault()}
          onInteractOutside={(event) => persistent && event.preventDefault()}
          onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
          className={clsx('fixed z-40 flex flex-col gap-3 bg-surface py-4 shadow-2xl', SIZES[size])}
        >
          <div className="pr-12 pl-5">
            <Radix.Title className="font-semibold text-base">{title}</Radix.Title>
            {description && <Radix.Description className="mt-1 text-muted">{description}</Radix.Description>}
          </div>
          {children && <div className="flex min-h-0 flex-1 flex-col gap-3 overflow-y-auto px-5 py-1">{children}</div>}
          {footer && <div className="flex items-center justify-end gap-2 px-5">{footer}</div>}
          <IconButton icon={X} label="Close" onClick={onClose} className="absolute top-3 right-3" />
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
