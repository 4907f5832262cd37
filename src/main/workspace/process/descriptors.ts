import { existsSync } from 'node:fs';
import which from 'which';

/** `sh` cannot name a descriptor above 9. With `-p`, bash reads no file and no function that the environment names. */
const CLOSE_AND_RUN = `for open in /proc/self/fd/*; do
  case \${open##*/} in [012]) ;; *) eval "exec \${open##*/}>&-" ;; esac
done
exec "$@"`;

let bash: string | null | undefined;

/**
 * The command line that starts a program with its three standard descriptors alone. On Linux, those that Electron or a
 * terminal has opened would be inherited, past any sandbox. Elsewhere they are closed for us.
 */
export function withoutInheritedDescriptors(command: string[]): string[] {
  if (process.platform !== 'linux') return command;
  bash ??= existsSync('/bin/bash') ? '/bin/bash' : which.sync('bash', { nothrow: true });
  return bash ? [bash, '--norc', '-pc', CLOSE_AND_RUN, 'goalpost', ...command] : command;
}
