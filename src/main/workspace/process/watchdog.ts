import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { childEnvironment, withoutAgentKeys } from './environment.ts';
import { shellPath } from './shell.ts';
import { SWEEP_FUNCTION } from './sweep.ts';

// Waits for its pipe to close, which happens however the owner ends. Each line names a script to run then, if it is still there.
const SCRIPT = `${SWEEP_FUNCTION}
owner=$1; shift
while IFS= read -r file; do
  for known do shift; [ -e "$known" ] && set -- "$@" "$known"; done
  set -- "$@" "$file"
done
sweep "GOALPOST_STEP_$owner="
running=
for file do
  if mv "$file" "$file.taken" 2>/dev/null; then env "GOALPOST_SERVICE_$owner=down" sh "$file.taken" & running="$running $!"; fi
done
if [ -n "$running" ]; then
  env "GOALPOST_SERVICE_$owner=limit" sh -c 'sleep 60; kill -s KILL "$@"' sh $running &
  wait $running
fi
sweep "GOALPOST_SERVICE_$owner="`;

let pipe: Socket | undefined;

/** Starts, once, the small shell that ends this process's marked children when it dies, even by SIGKILL. */
export function startWatchdog(owner: string): Socket {
  if (pipe) return pipe;
  const child = spawn(shellPath(), ['-c', SCRIPT, 'goalpost-watchdog', owner], {
    cwd: '/',
    env: withoutAgentKeys(childEnvironment()),
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  const forget = () => {
    pipe = undefined;
  };
  child.on('error', forget).on('exit', forget).unref();
  pipe = (child.stdin as Socket).on('error', forget).unref();
  return pipe;
}
