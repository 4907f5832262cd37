import { runCommand } from '../process/command.ts';
import { childEnvironment } from '../process/environment.ts';
import { newMarker } from '../process/marker.ts';
import { wrapWith } from './wrapper.ts';

export type SandboxProbe = { works: true } | { works: false; problem: string; fix: string };

const OPT_OUT = 'To run without a sandbox, turn it off in Settings, or put `sandbox: false` in config.yaml.';
export const failedProbe = (problem: string, fix: string): SandboxProbe => ({
  works: false,
  problem,
  fix: `${fix} ${OPT_OUT}`,
});

/** A sandbox that cannot start would otherwise look like a failing check. */
export async function probeSandbox(): Promise<SandboxProbe> {
  if (process.platform !== 'linux' && process.platform !== 'darwin') {
    return failedProbe('Goalpost has no sandbox on this system.', 'On Windows, run it in WSL 2.');
  }
  const { exitCode, output } = await runCommand('true', {
    cwd: '/',
    env: childEnvironment(),
    marker: newMarker('probe'),
    signal: new AbortController().signal,
    timeoutSeconds: 20,
    wrapper: wrapWith([], '/'),
  });
  if (exitCode === 0) return { works: true };
  const problem = `The sandbox cannot start: ${output.trim()}`;
  if (process.platform === 'darwin') return failedProbe(problem, 'Start Goalpost outside any other sandbox.');
  if (exitCode === 127) {
    return failedProbe(
      'The sandbox needs bubblewrap, which is not installed.',
      'Install it: sudo apt install bubblewrap socat.',
    );
  }
  return failedProbe(
    problem,
    'Let bwrap use unprivileged user namespaces; Ubuntu 24.04 needs an AppArmor profile for that.',
  );
}
