import { homedir } from 'node:os';
import { resolve } from 'node:path';
import which from 'which';
import { BUILT_IN_AGENTS, type BuiltInAgent, type Config } from '../../shared/config.ts';
import { childEnvironment } from '../workspace/process/environment.ts';
import { inspectClaude } from './adapters/claude/inspect.ts';
import { inspectCodex } from './adapters/codex/inspect.ts';
import type { AgentStatus } from './adapters/types.ts';

export const AGENT_FACTS = {
  claude: {
    title: 'Claude Code',
    install: 'npm install -g @anthropic-ai/claude-code',
    login: 'claude auth login',
    inspect: inspectClaude,
  },
  codex: { title: 'Codex', install: 'npm install -g @openai/codex', login: 'codex login', inspect: inspectCodex },
} satisfies Record<BuiltInAgent, unknown>;

/** The full path of a program, on the PATH that children get. */
export function findProgram(program: string): string | undefined {
  const found = which.sync(program.replace(/^~(?=[\\/])/, homedir), { path: childEnvironment().PATH, nothrow: true });
  return found ? resolve(found) : undefined;
}

export async function discoverAgent(config: Config, name: BuiltInAgent): Promise<AgentStatus> {
  const { path: configured, use_api_key = false } = config.agents[name] ?? {};
  const path = findProgram(configured ?? name);
  if (path) return { name, path, ...(await AGENT_FACTS[name].inspect(path, childEnvironment(), use_api_key)) };
  return {
    name,
    signedIn: false,
    billing: 'unknown',
    account: 'nobody',
    models: {},
    highestEffort: 'high',
    mcpServers: [],
  };
}

/** The built-in agents, but for one whose name the config has given to a command. */
export const builtInAgents = (config: Config): BuiltInAgent[] =>
  BUILT_IN_AGENTS.filter((name) => !config.agents[name]?.command);

/** Whether each built-in agent is installed and signed in, and who pays. Calls no model. */
export const discoverAgents = (config: Config): Promise<AgentStatus[]> =>
  Promise.all(builtInAgents(config).map((name) => discoverAgent(config, name)));
