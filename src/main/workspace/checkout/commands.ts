import { join } from 'node:path';
import { runCommand } from '../process/command.ts';
import { childEnvironment, type Environment, withoutAgentKeys } from '../process/environment.ts';
import { newMarker } from '../process/marker.ts';
import { reservePort } from '../process/port.ts';
import { sandboxEnvironment } from '../sandbox/environment.ts';
import { sandboxWrapper } from '../sandbox/wrapper.ts';
import type { CommandOptions, CommandResult, Confinement } from '../types.ts';
import type { CheckoutContext } from './context.ts';
import { rootOf } from './files/fill.ts';
import type { CheckoutFolder } from './folder.ts';
import { redact } from './secrets.ts';

export const cwdOf = (context: CheckoutContext, dir: string): string =>
  join(rootOf(dir), context.repo.project.subfolder);

export const tmpEnvironment = (tmp: string): Environment => ({ TMPDIR: tmp, TMP: tmp, TEMP: tmp });

export function environmentOf(context: CheckoutContext, folder: CheckoutFolder): Environment {
  const inherited = context.confine ? sandboxEnvironment(context.home, folder.use) : childEnvironment();
  // The inherited ones would name the user's own folder.
  const place = { PWD: cwdOf(context, folder.dir), OLDPWD: rootOf(folder.dir) };
  return { ...inherited, ...place, ...tmpEnvironment(folder.tmp), ...folder.services?.env };
}

export function confinementOf(context: CheckoutContext, folder: CheckoutFolder): Confinement | undefined {
  const shared = context.confine?.(folder.use);
  return (
    shared && {
      ...shared,
      writable: [...shared.writable, folder.tmp, ...(folder.services ? [folder.services.tmp] : [])],
    }
  );
}

export async function runInFolder(
  context: CheckoutContext,
  folder: CheckoutFolder,
  command: string,
  options: CommandOptions,
): Promise<CommandResult> {
  using reserved = await reservePort();
  const env = { ...withoutAgentKeys(environmentOf(context, folder)), CI: '1', PORT: reserved.port, ...options.env };
  const confinement = confinementOf(context, folder);
  confinement?.writable.push(rootOf(folder.dir), ...(options.writable ?? []));
  const cwd = cwdOf(context, folder.dir);
  const result = await runCommand(command, {
    cwd,
    env,
    marker: newMarker(context.run),
    signal: options.signal,
    timeoutSeconds: options.timeoutSeconds,
    wrapper: confinement && sandboxWrapper(context.home, confinement, cwd),
  });
  return { ...result, output: redact(context.recipe.secrets, result.output) };
}
