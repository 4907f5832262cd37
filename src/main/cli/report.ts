import { renderReport } from '../report/render.ts';
import { openRun } from './open-run.ts';

export async function report(run: string, { format }: { format: Parameters<typeof renderReport>[1] }): Promise<number> {
  process.stdout.write(await renderReport(openRun(run), format));
  return 0;
}
