import { splitCodeSpans } from '../../../shared/words/code-spans.ts';
import { Code } from '../../ui/code.tsx';

/** A message, with the commands that it quotes set as code. */
export function Sentence({ children }: { children: string }) {
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of a text have only their place
  const parts = splitCodeSpans(children).map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part));
  return <p className="whitespace-pre-line">{parts}</p>;
}
