import { useState } from 'react';
import type { RunState } from '../../../shared/state/types.ts';
import { useDraftText } from '../../api/use-draft.ts';
import { ConfirmDialog } from '../inspect/confirm-dialog.tsx';
import { useBriefEdit } from './brief-panel.tsx';
import { answerOf, useChoice } from './use-choice.ts';

/** `goOn` asks first where the step would leave out something that the person has typed. Show `question`. */
export function useUnsent(state: RunState, { leavesAnswer = false } = {}) {
  const { id: run, planning } = state;
  const { index, choice } = useChoice(state);
  const isChanged = choice && answerOf(choice) !== planning.questions[index]?.answer;
  const [change] = useDraftText('change', run);
  const [edit] = useBriefEdit(run);
  const [waiting, setWaiting] = useState<{ step(): void }>();
  const unsent = [
    edit && edit.text !== edit.from && 'Your edit of the brief is not saved.',
    isChanged && leavesAnswer && `Your new answer to question ${index + 1} is not sent.`,
    change.trim() && `You have typed a change and not asked for it: “${change.trim()}”`,
  ].filter(Boolean);
  const confirm = () => {
    setWaiting(undefined);
    waiting?.step();
  };
  return {
    goOn: (step: () => void) => (unsent.length ? setWaiting({ step }) : step()),
    question: waiting && (
      <ConfirmDialog
        title="Go on without what you typed?"
        description={unsent.join(' ')}
        onClose={() => setWaiting(undefined)}
        confirm={{ onClick: confirm, children: 'Go on without it' }}
      />
    ),
  };
}
