import { statOf } from '../files.ts';
import type { FileAccess } from './types.ts';

const hide = (path: string) => (statOf(path)?.isDirectory() ? ['--tmpfs', path] : ['--dev-bind', '/dev/null', path]);

/** Processes and the network get namespaces that end with the command. */
export const bubblewrap = ({ hidden, readable, writable }: FileAccess, cwd: string): string[] => [
  'bwrap',
  ...['--unshare-pid', '--unshare-ipc', '--unshare-net', '--die-with-parent', '--cap-drop', 'ALL'],
  ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
  ...hidden.flatMap(hide),
  ...readable.flatMap((path) => ['--ro-bind-try', path, path]),
  ...writable.flatMap((path) => ['--bind', path, path]),
  ...['--chdir', cwd, '--'],
];
