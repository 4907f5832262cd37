import { homedir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { packageRoot } from '../../store/paths.ts';
import { isInside, readIfPresent } from '../files.ts';
import type { Confinement } from '../types.ts';
import { bubblewrap } from './bubblewrap.ts';
import { realPaths } from './confinement.ts';
import { seatbelt } from './seatbelt.ts';

/** All else may be read and not written. */
export interface Rule {
  path: string;
  access: 'none' | 'read' | 'write';
}

/** Sockets by which a process could have another, outside the sandbox, act for it. */
export const outsideHelp = () => [
  '/run/user',
  '/var/run/docker.sock',
  '/run/podman',
  '/run/containerd',
  '/run/dbus',
  join(homedir(), '.docker/run'),
  join(homedir(), '.docker/desktop'),
  join(homedir(), '.gnupg'),
  ...(process.env.SSH_AUTH_SOCK ? [process.env.SSH_AUTH_SOCK] : []),
];

/** Programs may lie in a folder that is hidden for its sockets: fnm's do, and so does a mounted AppImage. */
function toolsIn(hidden: string[]): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const prefixes = folders.map((folder) => (basename(folder) === 'bin' ? dirname(folder) : folder));
  const tools = [...folders, ...prefixes, homedir(), packageRoot(), dirname(process.execPath)];
  return tools.filter((tool) => hidden.some((folder) => folder !== tool && isInside(folder, tool)));
}

/** Outermost first, since a later rule overrides an earlier one. */
export function wrapWith(rules: Rule[], cwd: string): string[] {
  const ordered = rules.toSorted((a, b) => a.path.length - b.path.length);
  return process.platform === 'darwin' ? seatbelt(ordered) : bubblewrap(ordered, cwd);
}

/** The program and arguments that run a command in the sandbox. The whole data folder is hidden, but for what it needs. */
export function sandboxWrapper(home: string, { denyRead, writable, gitDir }: Confinement, cwd: string): string[] {
  const borrowed = readIfPresent(join(gitDir, 'objects/info/alternates')).split('\n');
  const sockets = realPaths([...(process.platform === 'linux' ? ['/tmp'] : []), ...outsideHelp()]);
  const allow = (access: Rule['access'], paths: string[]) => paths.map((path) => ({ path, access }));
  return wrapWith(
    [
      ...allow('read', [...new Set(toolsIn(sockets)), gitDir, ...realPaths(borrowed)]),
      ...allow('none', [...sockets, ...realPaths([home]), ...denyRead]),
      ...allow('write', realPaths(writable)),
    ],
    cwd,
  );
}
