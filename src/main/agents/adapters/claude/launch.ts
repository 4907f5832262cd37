import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { AgentRole, Casting } from '../../../../shared/config.ts';
import { type Environment, withoutAgentKeys } from '../../../workspace/process/environment.ts';
import { lenientSchema } from '../../answer-schema.ts';
import type { SessionFiles } from '../../session-files.ts';
import type { Briefing, Launch } from '../types.ts';
import { PRIVATE_NETWORK, relayScript } from './private-network.ts';
import { claudeFolder, userMcpServers, userSettings, withoutClaudeKeys } from './settings.ts';

const EVERY_SESSION = [
  ...['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
  ...['--restricted', '--strict-mcp-config', '--permission-prompts', 'none'],
];

export async function launchClaude(briefing: Briefing, files: SessionFiles, inherited: Environment): Promise<Launch> {
  const { role, casting, checkout, notes, instructions, images, prompt } = briefing;
  const { env: userEnv, apiKeyHelper, hooks, enabledPlugins, ...providers } = userSettings(inherited);
  const subscribed = casting.billing === 'subscription';
  const uses = new Set(casting.extensions);
  const servers = Object.entries(userMcpServers(inherited)).filter(([name]) => casting.mcp.includes(name));
  const settings = {
    ...providers,
    apiKeyHelper: subscribed ? undefined : apiKeyHelper,
    hooks: uses.has('hooks') ? hooks : undefined,
    enabledPlugins: uses.has('plugins') ? enabledPlugins : undefined,
    sandbox: role === 'worker' ? sandboxOf(briefing, userEnv) : undefined,
  };
  const hasPrivateNetwork = settings.sandbox && process.platform === 'linux';
  const system = [instructions, hasPrivateNetwork && PRIVATE_NETWORK].filter(Boolean).join('\n\n');
  const ports = (hasPrivateNetwork && checkout.servicePorts) || [];
  const save = (name: string, text: string) => {
    writeFileSync(join(files.raw, name), text, { mode: 0o600 });
    return join(files.raw, name);
  };

  const args = [
    ...EVERY_SESSION,
    ...permissionArgs(role, casting),
    ...['--add-dir', files.attachments, dirname(notes), ...(checkout.root === checkout.cwd ? [] : [checkout.root])],
    ...['--settings', save('settings.json', JSON.stringify(settings))],
    ...['--mcp-config', save('mcp.json', JSON.stringify({ mcpServers: Object.fromEntries(servers) }))],
    ...(system ? ['--append-system-prompt-file', save('instructions.md', system)] : []),
    ...(uses.has('skills') ? skillArgs(inherited, inherited.TMPDIR ?? checkout.tmp) : []),
    ...(casting.model ? [`--model=${casting.model}`] : []),
    ...(casting.effort ? [`--effort=${casting.effort}`] : []),
    ...['--json-schema', lenientSchema(role)],
  ];
  const env = {
    ...(subscribed ? withoutClaudeKeys({ ...userEnv, ...inherited }) : { ...userEnv, ...inherited }),
    // A worker's background server would keep the process alive after its answer.
    CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    // Goalpost waits out an outage itself, where the board can show it.
    CLAUDE_CODE_MAX_RETRIES: '2',
    ...(ports.length > 0 && { CLAUDE_ENV_FILE: save('relay.sh', relayScript(ports)) }),
  };
  const look = images.length > 0 ? `\nLook at these images with the Read tool:\n${images.join('\n')}\n` : '';
  return { args, env, prompt: prompt + look };
}

/** `--restricted` loads no skills of the user's, so they are handed over as a plugin. */
function skillArgs(env: Environment, tmp: string): string[] {
  const skills = join(claudeFolder(env), 'skills');
  if (!existsSync(skills)) return [];
  cpSync(skills, join(tmp, 'user/skills'), { recursive: true, dereference: true });
  return ['--plugin-dir', join(tmp, 'user'), '--add-dir', join(tmp, 'user')];
}

function permissionArgs(role: AgentRole, { mcp, extensions }: Casting): string[] {
  const skill = extensions?.includes('skills') ? ['Skill'] : [];
  const worker = role === 'worker';
  const tools = ['Read', 'Glob', 'Grep', ...(worker ? ['Edit', 'Write', 'Bash'] : []), ...skill];
  const allowed = [...(worker ? ['Bash'] : []), ...skill, ...mcp.map((name) => `mcp__${name}`)];
  return [
    ...['--tools', tools.join(','), '--permission-mode', worker ? 'acceptEdits' : 'dontAsk'],
    ...(allowed.length > 0 ? ['--allowedTools', allowed.join(',')] : []),
    ...(skill.length > 0 ? [] : ['--disable-slash-commands']),
  ];
}

function sandboxOf({ checkout, notes, dir }: Briefing, userEnv: Environment) {
  const { confinement, root, tmp } = checkout;
  if (!confinement) return undefined;
  const harmless = withoutAgentKeys(checkout.env);
  // The variables in the user's settings are for the CLI alone, and often hold tokens.
  const keys = Object.keys({ ...userEnv, ...checkout.env }).filter((name) => !(name in harmless));
  const allowWrite = [root, tmp, dirname(notes), ...confinement.writable];
  return {
    enabled: true,
    failIfUnavailable: true,
    allowUnsandboxedCommands: false,
    filesystem: {
      allowWrite,
      denyWrite: [join(root, '.git'), confinement.gitDir],
      denyRead: confinement.denyRead,
      allowRead: [join(dir, 'files')],
    },
    network: { allowedDomains: ['*'], allowLocalBinding: true },
    credentials: { envVars: keys.map((name) => ({ name, mode: 'deny' })) },
  };
}
