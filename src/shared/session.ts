import type { Answer } from './answers.ts';
import type { AgentRole } from './config.ts';

export interface Usage {
  /** Cached input included. */
  inputTokens: number;
  cachedTokens?: number;
  outputTokens: number;
  /** The agent's own estimate, or else Goalpost's from the tokens. */
  usd?: number;
  /** The fullest that the context window got, from 0 to 1. */
  contextShare?: number;
}

export type SessionEnd<Role extends AgentRole = AgentRole> =
  | { end: 'answered'; answer: Answer<Role> }
  /** The agent's own doing: a missing or malformed answer, a crash, a time limit, a full context window. */
  | { end: 'unanswered'; problem: string }
  | { end: 'usage-limit'; problem: string; resetsAt?: number }
  | { end: 'rate-limit'; problem: string }
  /** Overload, a lost connection, or a session broken by the machine's sleep. */
  | { end: 'unreachable'; problem: string }
  /** Only a person can mend it: a lost login, no credit, an unknown model, a sandbox that does not start. */
  | { end: 'needs-person'; problem: string; command?: string }
  | { end: 'cancelled' };

export type SessionOutcome<Role extends AgentRole = AgentRole> = SessionEnd<Role> & { usage?: Usage; model?: string };

export interface TranscriptEntry {
  kind: 'text' | 'action' | 'result' | 'warning';
  text: string;
}

/** One titled part of a prompt. `quoted` text comes from a command, a file or another agent, and is fenced as data. */
export interface PromptSection {
  title: string;
  text: string | undefined;
  quoted?: boolean;
}
