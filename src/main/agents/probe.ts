import type { AgentKind } from '../../shared/config.ts';
import { failedProbe, probeSandbox, type SandboxProbe } from '../workspace/sandbox/probe.ts';
import { findProgram } from './discover.ts';

/** Goalpost's own probe, and what these workers' sandboxes need besides. */
export async function probeAgentSandbox(workers: AgentKind[]): Promise<SandboxProbe> {
  const probe = await probeSandbox();
  if (!probe.works || process.platform !== 'linux' || !workers.includes('claude') || findProgram('socat')) return probe;
  return failedProbe(
    "Claude Code's sandbox needs socat, which is not installed.",
    'Install it: sudo apt install socat.',
  );
}
