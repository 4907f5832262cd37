import { useMutation } from '@tanstack/react-query';
import { Paperclip } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { PlanInput } from '../../../shared/plan.ts';
import { messageOf, Refusal } from '../../../shared/refusal.ts';
import { SIZE_LIMITS } from '../../../shared/size-limits.ts';
import { api } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { useOpening } from '../home/opening.tsx';

// An attachment becomes part of the plan, and grows by a third there.
const MAX_BYTES = SIZE_LIMITS.planBytes / 4;

async function readAttachment(file: File): Promise<PlanInput> {
  if (file.size > MAX_BYTES) throw new Refusal(`${file.name} is larger than ${MAX_BYTES / 2 ** 20} MB.`);
  const url = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
  return api.plans.attachment.query({ path: `attachments/${file.name}`, base64: url.split(',')[1] ?? '' });
}

interface AttachButtonProps {
  /** Called once for all that were chosen together. It may throw a refusal. */
  onRead(files: PlanInput[]): void;
  single?: boolean;
  /** Files that are dropped on the window come here too. */
  takesDrops?: boolean;
  children: string;
}

/** For a row that wraps: its error takes a line of its own, at the end. */
export function AttachButton({ onRead, single, takesDrops, children }: AttachButtonProps) {
  const picker = useRef<HTMLInputElement>(null);
  const read = useMutation({
    mutationFn: (files: File[]) => Promise.all(files.map(readAttachment)),
    onSuccess: (files) => onRead(files),
  });
  const { setAttach } = useOpening();
  useEffect(() => {
    if (!takesDrops) return;
    setAttach({ take: read.mutate });
    return () => setAttach(undefined);
  }, [takesDrops, setAttach, read.mutate]);
  return (
    <>
      <Button size="sm" icon={Paperclip} busy={read.isPending} onClick={() => picker.current?.click()}>
        {children}
      </Button>
      <input
        ref={picker}
        type="file"
        multiple={!single}
        hidden
        onChange={({ target }) => {
          read.mutate([...(target.files ?? [])]);
          // Or choosing the same file again would do nothing.
          target.value = '';
        }}
      />
      {read.error && (
        <p role="alert" className="order-last basis-full text-bad text-xs">
          {messageOf(read.error)}
        </p>
      )}
    </>
  );
}

/** A file takes the place of one with the same path. */
export const withFiles = (files: PlanInput[], added: PlanInput[]): PlanInput[] => [
  ...new Map([...files, ...added].map((file) => [file.path, file])).values(),
];
