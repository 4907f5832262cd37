import { homedir } from 'node:os';
import { resolve } from 'node:path';
import which from 'which';
import { SIGNED_OUT } from '../../shared/agents/definition.ts';
import {
  AGENTS,
  BUILT_IN_AGENTS,
  type BuiltInAgent,
  isNative,
  type NativeAgent,
} from '../../shared/agents/registry.ts';
import type { Config } from '../../shared/config.ts';
import { childEnvironment } from '../workspace/process/environment.ts';
import { userSettings } from './adapters/acp/user-settings.ts';
import { inspectClaude } from './adapters/claude/inspect.ts';
import { inspectCodex } from './adapters/codex/inspect.ts';
import type { AgentStatus } from './adapters/types.ts';

const INSPECTORS = { claude: inspectClaude, codex: inspectCodex } satisfies Record<NativeAgent, unknown>;

/** The full path of a program, on the PATH that children get. */
export function findProgram(program: string): string | undefined {
  const found = which.sync(program.replace(/^~(?=[\\/])/, homedir), { path: childEnvironment().PATH, nothrow: true });
  return found ? resolve(found) : undefined;
}

export async function discoverAgent(config: Config, name: BuiltInAgent): Promise<AgentStatus> {
  const { path: configured, use_api_key = false } = config.agents[name] ?? {};
  const path = findProgram(configured ?? name);
  const env = childEnvironment();
  if (path && isNative(name)) return { name, path, ...(await INSPECTORS[name](path, env, use_api_key)) };
  const login = path && AGENTS[name].acp?.findLogin(userSettings(env), use_api_key);
  return { name, path, ...(login || SIGNED_OUT), mcpServers: [] };
}

/** The built-in agents, but for one whose name the config has given to a program of the user's. */
export const builtInAgents = ({ agents }: Config): BuiltInAgent[] =>
  BUILT_IN_AGENTS.filter((name) => !agents[name]?.command && !agents[name]?.acp);

/** Whether each built-in agent is installed and signed in, and who pays. Calls no model. */
export const discoverAgents = (config: Config): Promise<AgentStatus[]> =>
  Promise.all(builtInAgents(config).map((name) => discoverAgent(config, name)));
