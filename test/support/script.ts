import type { AgentRole } from '../../src/shared/config.ts';

/** What the scripted agent does in one session, in this order. */
export interface Move {
  /** The first of these whose text is in the prompt is done instead. */
  ifPrompt?: Record<string, Move>;
  write?: Record<string, string>;
  remove?: string[];
  sh?: string;
  /** Gives a signal, and waits for one; see `signal` and `signalled` on the bench. */
  signal?: string;
  until?: string;
  ms?: number;
  exit?: number;
  answer?: unknown;
  /** Written as the answer, as it is. */
  raw?: string;
}

/** By role, then by task id or `*`. A list has one move an attempt, and its last repeats. */
export type Script = Partial<Record<AgentRole, Record<string, Move | Move[]>>>;

export const everyWorker = (moves: Move | Move[]): Script => ({ worker: { '*': moves } });
