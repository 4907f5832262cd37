import { appendFile, writeFile } from 'node:fs/promises';
import { HOW_TO_ACCEPT, isAwaitingPerson } from '../../../shared/branch-audit/words.ts';
import { type AuditRequest, auditFolder } from '../../branch-audit/audit-folder.ts';
import { type AuditFormat, renderAudit } from '../../branch-audit/render.ts';
import { goalpostHome } from '../../store/paths.ts';
import { showAuditProgress } from '../audit-progress.ts';
import { interruptSignal } from '../interrupt.ts';
import { EXIT, say } from '../output.ts';
import { requireWritable } from '../writable.ts';

interface AuditFlags {
  base?: string;
  gate?: string[];
  setup?: string;
  accept?: boolean;
  format: AuditFormat;
  report?: string;
}

async function auditShowingProgress(request: AuditRequest) {
  let run = '';
  using _ = await showAuditProgress(() => run);
  return await auditFolder(goalpostHome(), { ...request, onStart: (name) => (run = name) });
}

export async function audit(folder: string, { gate, format, report, ...rest }: AuditFlags): Promise<number> {
  requireWritable(report, { makesFolder: true });
  const found = await auditShowingProgress({ folder, gates: gate, ...rest, signal: interruptSignal() });

  process.stdout.write(await renderAudit(found, format));
  if (format === 'text' && isAwaitingPerson(found)) say(HOW_TO_ACCEPT);
  if (report) await writeFile(report, await renderAudit(found, 'json'));
  const summary = format === 'github' && process.env.GITHUB_STEP_SUMMARY;
  if (summary) await appendFile(summary, await renderAudit(found, 'md'));
  return found.verdict === 'COMPLETE' ? EXIT.complete : EXIT.partial;
}
