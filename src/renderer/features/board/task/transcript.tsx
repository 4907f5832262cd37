import { clsx } from 'clsx';
import { ChevronRight, MessageSquareText } from 'lucide-react';
import { useState } from 'react';
import type { TranscriptEntry } from '../../../../shared/session.ts';
import { Button } from '../../../ui/button.tsx';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { StatusIcon } from '../../../ui/status.tsx';
import { VirtualList } from '../../../ui/virtual-list.tsx';
import { useTranscript } from './use-transcript.ts';

const WINDOW_BYTES = 2 ** 20;

const LOOKS: Record<TranscriptEntry['kind'], string> = {
  text: '',
  action: 'font-mono text-xs font-medium',
  result: 'ml-1.5 border-l pl-3.5 font-mono text-muted text-xs',
  warning: 'text-warn',
};

function Entry({ kind, text }: TranscriptEntry) {
  return (
    <div className="flex gap-1.5 px-3 py-1">
      {kind === 'action' && <ChevronRight size={14} className="mt-px text-accent" />}
      {kind === 'warning' && <StatusIcon kind="warning" className="mt-0.75" />}
      <p className={clsx('wrap-anywhere min-w-0 whitespace-pre-wrap', LOOKS[kind])}>{text.trimEnd()}</p>
    </div>
  );
}

export function Transcript({ run, session, live }: { run: string; session: number; live: boolean }) {
  const [bytes, setBytes] = useState(WINDOW_BYTES);
  const transcript = useTranscript(run, session, live, bytes);
  return (
    <div className="flex min-h-40 flex-1 flex-col rounded-md border bg-surface py-1.5">
      <Loaded query={transcript}>
        {({ entries, hasEarlier }) =>
          entries.length === 0 ? (
            <Empty
              icon={MessageSquareText}
              title={live ? 'The agent has said nothing yet' : 'The agent said nothing'}
            />
          ) : (
            <>
              {hasEarlier && (
                <Button variant="ghost" size="sm" className="self-center" onClick={() => setBytes(bytes * 2)}>
                  Load earlier output
                </Button>
              )}
              <VirtualList label="Transcript" items={entries} rowHeight={28} follow className="min-h-0 flex-1">
                {(entry) => <Entry {...entry} />}
              </VirtualList>
            </>
          )
        }
      </Loaded>
    </div>
  );
}
