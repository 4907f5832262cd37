import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import { basename, join } from 'node:path';
import { readIfPresent, remove } from '../workspace/files.ts';
import { childEnvironment, type Environment, without } from '../workspace/process/environment.ts';
import { endGroup } from '../workspace/process/sweep.ts';

const DEADLINE_MS = 10_000;
/** Reads the same in sh, fish, csh and nushell. The answer goes to a file, apart from whatever a profile prints. */
const DUMP = `/bin/sh -c '/usr/bin/env -0 > "$GOALPOST_ENV_FILE"'`;
const SHELL_OWN = /^(GOALPOST_ENV_FILE|PWD|OLDPWD|SHLVL|_)$/;

/** What a new terminal would have. Empty where the shell fails, or is still busy at the deadline. */
export async function readLoginEnvironment(env: Environment, deadline: AbortSignal): Promise<Environment> {
  const shell = env.SHELL || userInfo().shell || '/bin/sh';
  const file = join(mkdtempSync(join(tmpdir(), 'goalpost-env-')), 'env');
  // csh takes -l only on its own.
  const flags = /^t?csh$/.test(basename(shell)) ? ['-i'] : ['-i', '-l'];
  const child = spawn(shell, [...flags, '-c', DUMP], {
    cwd: homedir(),
    env: { ...env, GOALPOST_ENV_FILE: file },
    stdio: 'ignore',
    detached: true,
  });
  try {
    await once(child, 'exit', { signal: deadline });
    const entries = [...readIfPresent(file).matchAll(/([^=\0]+)=([^\0]*)\0/g)];
    return without(Object.fromEntries(entries.map(([, name, value]) => [name, value])), SHELL_OWN);
  } catch {
    if (child.pid) endGroup(child.pid);
    return {};
  } finally {
    remove(join(file, '..'));
  }
}

/** An AppImage puts its own folders on several paths, and its ARGV0 becomes the name of every program that zsh starts. */
export function withoutAppImage(env: Environment): Environment {
  const { APPDIR, APPIMAGE } = env;
  if (!APPDIR || !APPIMAGE) return env;
  const entries = Object.entries(without(env, /^(APPDIR|APPIMAGE|ARGV0|OWD)$/)).flatMap(([name, value]) => {
    if (!value.includes(APPDIR)) return [[name, value]];
    const rest = value.split(':').filter((folder) => folder && !folder.startsWith(APPDIR));
    return rest.length ? [[name, rest.join(':')]] : [];
  });
  return Object.fromEntries(entries);
}

/** A terminal has passed on its environment already, perhaps changed on purpose. Windows has no login shell. */
export const needsLoginShell = (platform: string, { TERM = '' }: NodeJS.ProcessEnv): boolean =>
  platform !== 'win32' && ['', 'dumb', 'linux'].includes(TERM);

/**
 * Gives this process the environment of the user's terminal, and returns it. Call it before the app is ready:
 * Chromium then adds variables for its own toolkit, which the result lacks.
 */
export async function adoptUserEnvironment(): Promise<Environment> {
  const own = withoutAppImage({ ...process.env } as Environment);
  for (const name of Object.keys(process.env)) if (!(name in own)) delete process.env[name];
  Object.assign(process.env, own);
  if (!needsLoginShell(process.platform, process.env)) return own;
  const login = await readLoginEnvironment(childEnvironment(), AbortSignal.timeout(DEADLINE_MS));
  // A data folder that the app was started with wins over the profile's.
  if (own.GOALPOST_HOME) login.GOALPOST_HOME = own.GOALPOST_HOME;
  Object.assign(process.env, login);
  return { ...own, ...login };
}
