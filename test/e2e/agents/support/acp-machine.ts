import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import type { BuiltInAgent } from '../../../../src/shared/agents/registry.ts';
import { createMachine } from './machine.ts';
import type { ModelCall, Move, Script } from './model-server.ts';

export const DUMMY_KEY = 'dummy-model-key';

export interface Dialect {
  /** Points it at the scripted model. */
  env(url: string): Record<string, string>;
  answerTool: string;
  shellTool: string;
  read(path: string): Move;
  write(path: string, text: string): Move;
}

export const DIALECTS = {
  opencode: {
    env: (url) => ({
      ANTHROPIC_API_KEY: DUMMY_KEY,
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        model: 'anthropic/claude-sonnet-4-5',
        provider: { anthropic: { options: { baseURL: `${url}/v1` } } },
      }),
    }),
    answerTool: 'goalpost_submit_answer',
    shellTool: 'bash',
    read: (filePath) => ({ tool: 'read', input: { filePath } }),
    write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
  },
  gemini: {
    env: (url) => ({ GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: url }),
    answerTool: 'mcp_goalpost_submit_answer',
    shellTool: 'run_shell_command',
    read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
    write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  },
  copilot: {
    env: (url) => ({
      COPILOT_MODEL: 'claude-sonnet-4-5',
      COPILOT_PROVIDER_TYPE: 'anthropic',
      COPILOT_PROVIDER_BASE_URL: url,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
    }),
    answerTool: 'goalpost-submit_answer',
    shellTool: 'bash',
    read: (path) => ({ tool: 'view', input: { path } }),
    write: (path, file_text) => ({ tool: 'create', input: { path, file_text } }),
  },
} satisfies Partial<Record<BuiltInAgent, Dialect>>;

export type AcpAgent = keyof typeof DIALECTS;

/** Each offers its model the answer tool by a name of its own. */
export const isCallOf = (agent: AcpAgent, { body }: ModelCall) => body.includes(`"${DIALECTS[agent].answerTool}"`);

/** A new user who has only these agents, and no config. */
export async function createAcpMachine(agent: AcpAgent, script: Script, ...others: AcpAgent[]) {
  const machine = await createMachine({
    agents: [],
    credentials: [],
    script(call) {
      const { answerTool, shellTool } = DIALECTS[others.find((other) => isCallOf(other, call)) ?? agent];
      const move = script(call);
      if (call.body.includes('Received. End your turn')) return { say: 'Done.' };
      if ('shell' in move) return { tool: shellTool, input: { command: move.shell, description: 'A command' } };
      return 'answer' in move ? { tool: answerTool, input: move.answer } : move;
    },
  });
  for (const program of [agent, ...others]) {
    symlinkSync(join(import.meta.dirname, '../node_modules/.bin', program), join(machine.base, 'bin', program));
    for (const [name, value] of Object.entries(DIALECTS[program].env(machine.env.ANTHROPIC_BASE_URL ?? ''))) {
      machine.env[name] = value;
      vi.stubEnv(name, value);
    }
  }
  return machine;
}
