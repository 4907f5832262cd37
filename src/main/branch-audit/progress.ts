import { setTimeout as sleep } from 'node:timers/promises';
import type { AuditProgress } from '../../shared/branch-audit/types.ts';
import { SECOND } from '../../shared/words/format.ts';
import { commandsRunningIn } from '../workspace/process/running.ts';
import { type AuditRequest, auditFolder } from './audit-folder.ts';

/** Gives the commands that an audit is running each second, and at last the audit. */
export async function* auditWithProgress(home: string, request: AuditRequest): AsyncGenerator<AuditProgress> {
  let run = '';
  const auditing = auditFolder(home, { ...request, onStart: (name) => (run = name) });
  for (;;) {
    const audit = await Promise.race([auditing, sleep(SECOND, undefined, { ref: false })]);
    yield { commands: commandsRunningIn(run), audit };
    if (audit) return;
  }
}
