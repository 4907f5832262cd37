import { claude } from './claude/index.ts';
import { codex } from './codex/index.ts';
import { copilot } from './copilot/index.ts';
import type { AcpProfile, AgentDefinition } from './definition.ts';
import { gemini } from './gemini/index.ts';
import { opencode } from './opencode/index.ts';

/** By the name of the program, in the order of preference. */
const DEFINITIONS = { claude, codex, opencode, gemini, copilot };

export type BuiltInAgent = keyof typeof DEFINITIONS;
/** Those that speak a protocol of their own, and confine their commands themselves. */
export type NativeAgent = {
  [Name in BuiltInAgent]: (typeof DEFINITIONS)[Name] extends { acp: AcpProfile } ? never : Name;
}[BuiltInAgent];
/** `acp` and `command` are the user's own programs. */
export type AgentKind = BuiltInAgent | 'acp' | 'command';

export const AGENTS: Record<BuiltInAgent, AgentDefinition> = DEFINITIONS;

export const isBuiltIn = (name: string): name is BuiltInAgent => Object.hasOwn(AGENTS, name);
export const isNative = (name: string): name is NativeAgent => isBuiltIn(name) && !AGENTS[name].acp;
export const definitionOf = (kind: AgentKind): AgentDefinition | undefined =>
  isBuiltIn(kind) ? AGENTS[kind] : undefined;

export const BUILT_IN_AGENTS = Object.keys(AGENTS).filter(isBuiltIn);
export const NATIVE_AGENTS = BUILT_IN_AGENTS.filter(isNative);
export const AGENT_KEYS = Object.values(AGENTS).flatMap(({ keys }) => keys);
export const AGENT_LOGIN_FILES = Object.values(AGENTS).flatMap(({ loginFiles }) => loginFiles);
