import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf, Refusal } from '../../../shared/refusal.ts';
import { type Report, reportSchema } from '../../../shared/report/schema.ts';
import { verifyBranch } from '../../proof/verify/branch.ts';
import { parseEditedJson } from '../../text/json.ts';
import { decodeUserFile } from '../../text/user-file.ts';
import { interruptSignal } from '../interrupt.ts';
import { EXIT, say, sayVerdict } from '../output.ts';

const branchAuditSchema = z.object({ baseline: z.string(), testDiff: z.string() });

function readReport(file: string): Report {
  let data: unknown;
  try {
    data = parseEditedJson(decodeUserFile(readFileSync(file), file));
    return reportSchema.parse(data);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const audit = branchAuditSchema.safeParse(data).data;
    if (audit)
      throw new Refusal(
        `${file} is a branch's audit, and only a run's report can be verified.`,
        `Audit the branch again: goalpost audit FOLDER --base ${audit.baseline}`,
      );
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Refusal(`${file} is not a Goalpost report:\n${cause}`, '`goalpost report RUN --format json` writes one.');
  }
}

export async function verify(file: string, folder: string): Promise<number> {
  const report = readReport(file);
  const { verdict, problems } = await verifyBranch(report, folder, { signal: interruptSignal(), onLine: say });
  sayVerdict(verdict);
  for (const problem of problems) say(`  - ${problem}`);
  return verdict === 'COMPLETE' ? EXIT.complete : EXIT.partial;
}
