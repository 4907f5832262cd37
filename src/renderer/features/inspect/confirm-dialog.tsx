import type { ComponentProps } from 'react';
import { Button, type ButtonProps } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';

type ConfirmDialogProps = Omit<ComponentProps<typeof Dialog>, 'footer'> & { confirm: ButtonProps };

/** A dialog that ends in Cancel and one action. */
export function ConfirmDialog({ confirm, ...dialog }: ConfirmDialogProps) {
  return (
    <Dialog
      {...dialog}
      footer={
        <>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button variant="primary" {...confirm} />
        </>
      }
    />
  );
}
