import { useMutation } from '@tanstack/react-query';
import { Paperclip, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { baseName } from '../../../shared/format.ts';
import type { PlanInput } from '../../../shared/plan.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { SIZE_LIMITS } from '../../../shared/size-limits.ts';
import { api } from '../../api/client.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/states.tsx';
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

interface AttachmentsProps {
  inputs: PlanInput[];
  onAdd(input: PlanInput): void;
  onRemove?(path: string): void;
}

export function Attachments({ inputs, onAdd, onRemove }: AttachmentsProps) {
  const picker = useRef<HTMLInputElement>(null);
  const read = useMutation({
    async mutationFn(files: File[]) {
      for (const file of files) onAdd(await readAttachment(file));
    },
  });
  const { setAttach } = useOpening();
  useEffect(() => {
    setAttach({ take: read.mutate });
    return () => setAttach(undefined);
  }, [setAttach, read.mutate]);
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <Button size="sm" icon={Paperclip} busy={read.isPending} onClick={() => picker.current?.click()}>
          Attach a document or design
        </Button>
        {inputs.map(({ path }) => (
          <span key={path} className="flex h-6.5 max-w-64 items-center gap-1 rounded-md bg-hover px-2 text-xs">
            <span className="truncate">{baseName(path)}</span>
            {onRemove && (
              <button
                type="button"
                aria-label={`Remove ${baseName(path)}`}
                className="-mr-2 p-1.5"
                onClick={() => onRemove(path)}
              >
                <X size={12} />
              </button>
            )}
          </span>
        ))}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            read.mutate([...(target.files ?? [])]);
            // Or choosing the same file again would do nothing.
            target.value = '';
          }}
        />
      </div>
      <ErrorNotice error={read.error} />
    </>
  );
}
