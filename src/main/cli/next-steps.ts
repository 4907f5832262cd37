import { quote } from 'shell-quote';
import type { Need } from '../../shared/state/needs.ts';
import type { RunState } from '../../shared/state/types.ts';

/** The exact commands that answer a need. */
export function commandsFor({ id: run, pause }: RunState, { kind, subject = '', command }: Need): string[] {
  const first = command ? [command] : [];
  switch (kind) {
    case 'questions':
    case 'commands':
    case 'approval':
      return [`goalpost approve ${run}`];
    case 'amendment':
      return [`goalpost amend ${run} PLAN_FILE`];
    case 'pause':
      if (pause?.cause !== 'brake') return [...first, `goalpost resume ${run}`];
      return [`goalpost resume ${run} --${pause.limit} NEW_LIMIT${pause.task ? ' --per-task' : ''}`];
    case 'blocked':
      return [...first, `goalpost retry ${run} ${quote([subject])}`];
    case 'checkpoint':
    case 'hold':
    case 'manual':
      return [`goalpost approve ${run} ${quote([subject])}`];
  }
}
