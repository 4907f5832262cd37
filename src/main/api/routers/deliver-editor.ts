import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import which from 'which';
import { Refusal } from '../../../shared/refusal.ts';
import { readConfig } from '../../store/config.ts';
import { childEnvironment } from '../../workspace/process/environment.ts';
import { scriptCall, shellPath } from '../../workspace/process/shell.ts';
import type { Context } from '../trpc.ts';

const KNOWN_EDITORS = ['code', 'cursor', 'zed', 'subl', 'idea'];
/** An editor that is still there after this long has started. */
const STARTING_MS = 1500;

/** Uses the configured editor, or a well-known one, or else the system's file manager. */
export async function openInEditor({ home, host }: Pick<Context, 'home' | 'host'>, folder: string): Promise<void> {
  const env = childEnvironment();
  const isInstalled = (name: string) => which.sync(name, { path: env.PATH, nothrow: true });
  const editor = readConfig(home).editor ?? KNOWN_EDITORS.find(isInstalled);
  if (!editor) {
    if (host) return host.openPath(folder);
    throw new Refusal('No editor was found.', `Name yours in Settings, or open ${folder} yourself.`);
  }
  // The setting is a command line, as $EDITOR is; the folder stays an argument.
  const call = scriptCall(`${editor} "$1"`, [folder]);
  const child = spawn(shellPath(), call.args, {
    env: { ...env, ...call.env },
    detached: true,
    stdio: 'ignore',
  });
  child.unref();
  const [status] = await Promise.race([once(child, 'exit'), setTimeout(STARTING_MS, [0], { ref: false })]);
  if (status !== 0) throw new Refusal(`"${editor}" did not start (exit ${status}).`, 'Check the editor in Settings.');
}
