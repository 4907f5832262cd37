import { oneLine } from '../../shared/format.ts';
import { sealedOf } from '../../shared/state/select.ts';
import type { RunState, TaskState } from '../../shared/state/types.ts';

/** The summary is folded into one line, so that an agent cannot write a trailer of its own. */
export function commitMessage(state: RunState, { definition }: Pick<TaskState, 'definition'>, summary = ''): string {
  const body = oneLine(summary)
    .slice(0, 2000)
    .replace(/^(Goalpost-\w+):/i, '$1');
  const trailers = `Goalpost-Task: ${oneLine(definition.id)}\nGoalpost-Plan: ${sealedOf(state).hash}`;
  return `${[oneLine(definition.title), body, trailers].filter(Boolean).join('\n\n')}\n`;
}
