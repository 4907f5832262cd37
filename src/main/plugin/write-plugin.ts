import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from 'shell-quote';
import manifest from '../../../package.json' with { type: 'json' };
import { Refusal } from '../../shared/refusal.ts';
import { homePaths, programPath, resourcePath } from '../store/paths.ts';
import { shortDigest } from '../text/digest.ts';
import { remove, replaceFile } from '../workspace/files.ts';

/** The chat's own limit for the Stop hook, after which it lets the turn end. */
const HOOK_SECONDS = 30 * 60;

/** Codex gives a server only the variables that it names, and the app needs these to open its window. */
const DESKTOP_VARIABLES = ['DISPLAY', 'WAYLAND_DISPLAY', 'XAUTHORITY', 'XDG_RUNTIME_DIR', 'DBUS_SESSION_BUS_ADDRESS'];

export const hooksFile = (home: string): string => join(homePaths(home).plugin, 'goalpost/hooks/hooks.json');

/** This very installation, since the app puts no `goalpost` on the PATH. */
function ownCommand(home: string) {
  if (process.env.APPIMAGE)
    throw new Refusal('An AppImage is at another path each time it starts.', 'Run `goalpost plugin install` instead.');
  const env = { GOALPOST_HOME: home, ...(process.versions.electron && { ELECTRON_RUN_AS_NODE: '1' }) };
  return { command: process.execPath, args: [programPath('cli'), 'plugin'], env };
}

/** Writes the folder that both Claude Code and Codex take as a marketplace of one plugin. */
export function writePlugin(home: string, { hook }: { hook: boolean }): string {
  const folder = homePaths(home).plugin;
  const { command, args, env } = ownCommand(home);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${quote([value])}`);
  // Exit status 2 would block the chat, so a Goalpost that has moved or is broken must not give it.
  const line = `${variables.join(' ')} ${quote([command, ...args, 'hook'])} || exit 1`;
  const handlers = [{ hooks: [{ type: 'command', command: line, timeout: HOOK_SECONDS }] }];
  const hooks = hook && { SessionStart: handlers, UserPromptSubmit: handlers, Stop: handlers };
  const server = { command, args: [...args, 'tools'], env, env_vars: DESKTOP_VARIABLES };
  // The chats keep a copy for each version.
  const version = `${manifest.version}-${shortDigest(JSON.stringify([server, hooks]))}`;

  remove(folder);
  cpSync(resourcePath('plugin'), folder, { recursive: true });
  const write = (file: string, data: object) => replaceFile(file, `${JSON.stringify(data, null, 2)}\n`);
  write(join(folder, 'goalpost/.claude-plugin/plugin.json'), {
    name: 'goalpost',
    version,
    description: manifest.description,
  });
  write(join(folder, 'goalpost/.mcp.json'), { mcpServers: { goalpost: server } });
  if (hooks) write(hooksFile(home), { hooks });
  return folder;
}
