import { join } from 'node:path';
import { runCommand } from '../process/command.ts';
import { childEnvironment, type Environment, withoutAgentKeys } from '../process/environment.ts';
import { newMarker } from '../process/marker.ts';
import { reservePort } from '../process/port.ts';
import { sandboxEnvironment } from '../sandbox/environment.ts';
import { sandboxWrapper } from '../sandbox/wrapper.ts';
import type { CommandOptions, CommandResult, Confinement } from '../types.ts';
import { rootOf } from './fill.ts';
import { redact } from './secrets.ts';
import type { Site } from './site.ts';
import type { Slot } from './slot.ts';

export const cwdOf = (site: Site, dir: string): string => join(rootOf(dir), site.repo.project.subfolder);

export const tmpEnvironment = (tmp: string): Environment => ({ TMPDIR: tmp, TMP: tmp, TEMP: tmp });

export function environmentOf(site: Site, slot: Slot): Environment {
  const inherited = site.confine ? sandboxEnvironment(site.home, slot.use) : childEnvironment();
  // The inherited ones would name the user's own folder.
  const place = { PWD: cwdOf(site, slot.dir), OLDPWD: rootOf(slot.dir) };
  return { ...inherited, ...place, ...tmpEnvironment(slot.tmp), ...slot.services?.env };
}

export function confinementOf(site: Site, slot: Slot): Confinement | undefined {
  const shared = site.confine?.(slot.use);
  return (
    shared && { ...shared, writable: [...shared.writable, slot.tmp, ...(slot.services ? [slot.services.tmp] : [])] }
  );
}

export async function runInSlot(
  site: Site,
  slot: Slot,
  command: string,
  options: CommandOptions,
): Promise<CommandResult> {
  using reserved = await reservePort();
  const env = { ...withoutAgentKeys(environmentOf(site, slot)), CI: '1', PORT: reserved.port, ...options.env };
  const confinement = confinementOf(site, slot);
  confinement?.writable.push(rootOf(slot.dir), ...(options.writable ?? []));
  const cwd = cwdOf(site, slot.dir);
  const result = await runCommand(command, {
    cwd,
    env,
    marker: newMarker(site.run),
    signal: options.signal,
    timeoutSeconds: options.timeoutSeconds,
    wrapper: confinement && sandboxWrapper(site.home, confinement, cwd),
  });
  return { ...result, output: redact(site.supplies.secrets, result.output) };
}
