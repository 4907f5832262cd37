import type { Casting } from '../../shared/config.ts';
import { shellPath } from '../workspace/process/shell.ts';
import { CLAUDE_KEYS } from './adapters/claude/settings.ts';
import { CODEX_KEY } from './adapters/codex/inspect.ts';

/** The agent's own interface, for a person who takes over a task. A command agent has none. */
export function interactiveCommand({ kind, command, model, billing }: Casting): string[] | undefined {
  if (kind === 'command') return undefined;
  const keys = billing === 'subscription' ? (kind === 'claude' ? CLAUDE_KEYS : [CODEX_KEY]) : [];
  const withheld = keys.length > 0 ? [shellPath(), '-c', `unset ${keys.join(' ')}; exec "$@"`, 'sh'] : [];
  return [...withheld, ...command, ...(model ? [`--model=${model}`] : [])];
}
