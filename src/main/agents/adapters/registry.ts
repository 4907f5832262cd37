import type { AgentKind } from '../../../shared/config.ts';
import { readClaudeEvents } from './claude/events.ts';
import { launchClaude } from './claude/launch.ts';
import { readCodexEvents } from './codex/events.ts';
import { launchCodex } from './codex/launch.ts';
import { commandAdapter } from './command.ts';
import type { Adapter } from './types.ts';

export const ADAPTERS: Record<AgentKind, Adapter> = {
  claude: { structured: true, launch: launchClaude, createReader: readClaudeEvents },
  codex: { structured: true, launch: launchCodex, createReader: readCodexEvents },
  command: commandAdapter,
};
