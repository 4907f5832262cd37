import type { AgentKind } from '../../shared/config.ts';
import { probeSandbox, type SandboxProbe } from '../workspace/sandbox/probe.ts';
import { findProgram } from './discover.ts';

/** Goalpost's own probe, and what these workers' sandboxes need besides. */
export async function probeAgentSandbox(workers: AgentKind[]): Promise<SandboxProbe> {
  const probe = await probeSandbox();
  if (!probe.works || process.platform !== 'linux' || !workers.includes('claude') || findProgram('socat')) return probe;
  return {
    works: false,
    problem: "Claude Code's sandbox needs socat, which is not installed.",
    fix: 'Install it: sudo apt install socat. To run without a sandbox, turn it off in Settings, or put `sandbox: false` in config.yaml.',
  };
}
