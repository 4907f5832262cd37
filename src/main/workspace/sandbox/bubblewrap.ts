import { statOf } from '../files.ts';
import type { Rule } from './wrapper.ts';

function mount({ path, access }: Rule): string[] {
  if (access === 'write') return ['--bind', path, path];
  if (access === 'read') return ['--ro-bind-try', path, path];
  return statOf(path)?.isDirectory() ? ['--tmpfs', path] : ['--dev-bind', '/dev/null', path];
}

/** The network stays shared, for package installs and services. Processes get a namespace that ends with the command. */
export const bubblewrap = (rules: Rule[], cwd: string): string[] => [
  'bwrap',
  ...['--unshare-pid', '--unshare-ipc', '--die-with-parent', '--cap-drop', 'ALL'],
  ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'],
  ...rules.flatMap(mount),
  ...['--chdir', cwd, '--'],
];
