import { existsSync, readFileSync } from 'node:fs';
import { BUILT_IN_AGENTS, isBuiltIn, isNative } from '../../shared/agents/registry.ts';
import { type Config, configSchema } from '../../shared/config.ts';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import { saveText } from '../text/save-text.ts';
import { nearMiss, type SchemaProblem } from '../text/schema-problems.ts';
import { updateYaml } from '../text/update-yaml.ts';
import { decodeUserFile } from '../text/user-file.ts';
import { parseYamlWith } from '../text/yaml.ts';
import { homePaths } from './paths.ts';

const parseConfig = (text: string, path: string): Config => parseYamlWith(configSchema, text, path, configProblems);

function configBytes(path: string): Uint8Array {
  try {
    return existsSync(path) ? readFileSync(path) : new Uint8Array();
  } catch (error) {
    throw new Refusal(`${path} cannot be read: ${messageOf(error)}`);
  }
}

const configText = (path: string): string => decodeUserFile(configBytes(path), path);

export function readConfig(home: string): Config {
  const path = homePaths(home).config;
  return parseConfig(configText(path), path);
}

/** Changes only the values that differ, so that the user's comments and layout stay. */
export function saveConfig(home: string, config: Config): void {
  const path = homePaths(home).config;
  const text = configText(path);
  const saved = updateYaml(text, parseConfig(text, path), config);
  parseConfig(saved, path);
  saveText(path, saved);
}

/** Says why no agent has this name, or nothing where one has. */
export function unknownAgent(config: Config, name: string): string | undefined {
  const known = [...new Set([...BUILT_IN_AGENTS, ...Object.keys(config.agents)])];
  if (known.includes(name)) return undefined;
  const meant = nearMiss(name, known);
  return `no agent is called "${name}". ${meant ? `Did you mean "${meant}"?` : `The agents are: ${known.join(', ')}.`}`;
}

function agentProblem(name: string, { command, acp, access }: Config['agents'][string]): string | undefined {
  const program = command ?? acp;
  if (command && acp) return 'has both `command` and `acp`. Keep one of them.';
  if (program ? !program[0] : !isBuiltIn(name))
    return 'needs a command, such as [node, agent.mjs], or under `acp` a program that speaks that protocol.';
  if (access && !acp && (command || isNative(name)))
    return 'takes no `access` of its own. Put it at the top of the file, or in the plan.';
  return undefined;
}

function configProblems(config: Config): SchemaProblem[] {
  const unusable = Object.entries(config.agents).flatMap(([name, agent]) => {
    const problem = agentProblem(name, agent);
    return problem ? [{ path: ['agents', name], message: `agent "${name}" ${problem}` }] : [];
  });
  const unknown = Object.entries(config.roles).flatMap(([role, { agent, fallback }]) =>
    [
      { path: ['roles', role, 'agent'], name: agent },
      { path: ['roles', role, 'fallback', 'agent'], name: fallback?.agent },
    ].flatMap(({ path, name }) => {
      const message = name && unknownAgent(config, name);
      return message ? [{ path, message }] : [];
    }),
  );
  return [...unusable, ...unknown];
}
