import { MessageSquarePlus, X } from 'lucide-react';
import { useState } from 'react';
import type { DiffLine } from '../../../../shared/diff/passages.ts';
import { IconButton } from '../../../ui/button.tsx';
import { TextArea } from '../../../ui/fields.tsx';
import { useFollowUpDraft } from './use-follow-up-draft.ts';

interface LineCommentProps {
  run: string;
  commit: string;
  file: string;
  line: DiffLine;
}

/** A line's button, and below the line the comment that it opens. */
export function LineComment({ run, commit, file, line: { before, after, tokens } }: LineCommentProps) {
  const { draft, setPoint } = useFollowUpDraft(run);
  const [isNew, setIsNew] = useState(false);
  const key = JSON.stringify([commit, file, before, after]);
  const point = draft.points[key];
  const place = `${after ? 'line' : 'removed line'} ${after ?? before} of ${file}`;
  const open = () => {
    setIsNew(true);
    const code = tokens.map(({ text }) => text).join('');
    setPoint(key, { text: '', file, line: after ?? before, code, isRemoved: !after });
  };
  return point ? (
    <div className="col-span-full mt-px flex items-start gap-1 border-y bg-surface py-2 pr-2 pl-3 font-sans text-ink text-sm">
      <TextArea
        label={`Comment on ${place}`}
        hideLabel
        rows={1}
        autoFocus={isNew}
        placeholder="What should change here? It goes into the follow-up."
        className="flex-1"
        value={point.text}
        onChange={(text) => setPoint(key, { ...point, text })}
      />
      <IconButton icon={X} label={`Remove the comment on ${place}`} onClick={() => setPoint(key, undefined)} />
    </div>
  ) : (
    <button
      type="button"
      aria-label={`Comment on ${place}`}
      title="Comment on this line"
      onClick={open}
      className="absolute top-0 left-0.5 flex size-4.5 items-center justify-center rounded bg-accent-solid text-white opacity-0 focus-visible:opacity-100 group-hover/line:opacity-100"
    >
      <MessageSquarePlus size={12} />
    </button>
  );
}
