import { Undo2 } from 'lucide-react';
import { describeAcceptance } from '../../../shared/state/acceptances.ts';
import type { RunState } from '../../../shared/state/types.ts';
import { useAct } from '../../api/use-act.ts';
import { Button } from '../../ui/button.tsx';
import { Rows } from '../../ui/layout.tsx';
import { ErrorNotice } from '../../ui/states.tsx';

/** What the person has accepted, while they can still take it back. */
export function Acceptances({ state }: { state: RunState }) {
  const act = useAct(state.id);
  if (!state.acceptances.length) return null;
  return (
    <div className="flex flex-col gap-2">
      <Rows>
        {state.acceptances.map((acceptance) => {
          const text = describeAcceptance(state, acceptance);
          return (
            <li key={acceptance.kind + acceptance.subject} className="flex items-center gap-3 px-3 py-1.5">
              <span className="min-w-0 flex-1 text-muted">{text}</span>
              <Button
                size="sm"
                variant="ghost"
                icon={Undo2}
                aria-label={`Undo: ${text}`}
                onClick={() => act.mutate({ type: 'undo-acceptance', ...acceptance })}
              >
                Undo
              </Button>
            </li>
          );
        })}
      </Rows>
      <ErrorNotice error={act.error} />
    </div>
  );
}
