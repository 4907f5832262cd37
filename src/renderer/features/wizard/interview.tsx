import { useState } from 'react';
import type { RunState } from '../../../shared/state/types.ts';
import { useAct } from '../../api/use-act.ts';
import { ProgressBar } from '../../ui/layout.tsx';
import { type Direction, QuestionForm } from './question-form.tsx';
import { useChoice } from './use-choice.ts';
import { useUnsent } from './use-unsent.tsx';

/** The button that leads to a question may lie far below its start. */
const bringIntoSight = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

export function Interview({ state, onDone }: { state: RunState; onDone?(): void }) {
  const { questions, submitted } = state.planning;
  const [opening] = useState(() => {
    const open = questions.findIndex(({ answer }, at) => at >= submitted && answer === undefined);
    return open >= 0 ? open : submitted < questions.length ? questions.length - 1 : 0;
  });
  const { index, setIndex, choice, setChoice } = useChoice(state, opening);
  const { goOn, question: unsent } = useUnsent(state);
  const submit = useAct(state.id, () => {
    setIndex(undefined);
    onDone?.();
  });
  const act = useAct(state.id, () => setChoice(undefined));
  const question = questions[index];
  if (!question) return null;

  const leave = (direction: Direction, answer?: string) => {
    const go = () =>
      direction === 'finish'
        ? goOn(() => submit.mutate({ type: 'submit-answers' }))
        : setIndex(index + (direction === 'next' ? 1 : -1));
    if (answer === undefined || answer === question.answer) go();
    else act.mutate({ type: 'answer', index, answer }, { onSuccess: go });
  };
  return (
    <div className="flex flex-col gap-4">
      <div key={`count-${index}`} ref={bringIntoSight} className="flex scroll-mt-6 items-center gap-3">
        <p className="shrink-0 text-muted text-xs">
          Question {index + 1} of {questions.length}
        </p>
        <ProgressBar label="Questions" done={index + 1} total={questions.length} />
      </div>
      <QuestionForm
        key={index}
        question={question}
        choice={choice}
        onChoice={(chosen) => {
          setIndex(index);
          setChoice(chosen);
        }}
        sent={submitted === questions.length}
        first={index === 0}
        last={index === questions.length - 1}
        busy={act.isPending || submit.isPending}
        error={act.error ?? submit.error}
        onLeave={leave}
      />
      {unsent}
    </div>
  );
}
