import { existsSync, rmSync, writeFileSync } from 'node:fs';
import type { AgentRole, Casting } from '../../shared/config.ts';
import type { SessionOutcome } from '../../shared/session.ts';
import { readText } from '../store/read-text.ts';
import { ADAPTERS } from './adapters/registry.ts';
import { settle } from './answer.ts';
import { followOutput } from './follow-output.ts';
import { removeRaw, sessionFiles } from './session-files.ts';
import type { Redact } from './transcript-writer.ts';

interface InterruptedSession<Role extends AgentRole> {
  dir: string;
  role: Role;
  casting: Casting;
  /** The workspace's, wherever the plan carries files: the answer is still as the agent wrote it. */
  redact?: Redact;
}

/**
 * The outcome of a session that answered although Goalpost died. Gives nothing for any other, since the crash may be
 * why it failed, and that must cost no strike.
 */
export async function recoverSession<Role extends AgentRole>(
  session: InterruptedSession<Role>,
): Promise<SessionOutcome<Role> | undefined> {
  const files = sessionFiles(session.dir);
  const outcome = readOutcome<Role>(files.outcome) ?? (await concludeFinished(session));
  removeRaw(files);
  return outcome?.end === 'answered' ? outcome : undefined;
}

function readOutcome<Role extends AgentRole>(path: string): SessionOutcome<Role> | undefined {
  try {
    return JSON.parse(readText(path)) as SessionOutcome<Role>;
  } catch {
    // Missing, or cut short by the crash.
    return undefined;
  }
}

async function concludeFinished<Role extends AgentRole>(session: InterruptedSession<Role>) {
  const { dir, role, casting, redact = (text) => text } = session;
  const files = sessionFiles(dir);
  if (!existsSync(files.exit) || readText(files.exit).trim() !== '0') return undefined;
  rmSync(files.transcript, { force: true });
  const outcome = settle(role, await followOutput(ADAPTERS[casting.kind], files, redact).conclude(0), redact);
  writeFileSync(files.outcome, JSON.stringify(outcome));
  return outcome;
}
