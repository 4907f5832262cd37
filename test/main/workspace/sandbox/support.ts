import { onTestFinished, vi } from 'vitest';
import type { Checkout } from '../../../../src/main/workspace/types.ts';
import { createProject, FILES, signal, startRun } from '../support.ts';

/** Not under /tmp, which the sandbox hides as a whole: each rule must hold by itself. */
export function createVisibleProject(files: Record<string, string> = FILES): string {
  if (process.platform === 'linux') vi.stubEnv('TMPDIR', '/var/tmp');
  return createProject(files);
}

/** A sandboxed checkout of the baseline, in a new run. */
export async function leaseChecker(folder: string, options: Parameters<typeof startRun>[1] = {}): Promise<Checkout> {
  const { workspace, baseline } = await startRun(folder, { sandboxed: true, ...options });
  const checker = await workspace.lease('checker', baseline, { signal });
  onTestFinished(async () => checker[Symbol.asyncDispose]());
  return checker;
}
