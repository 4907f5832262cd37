import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Casting } from '../../shared/config.ts';
import { messageOf } from '../../shared/refusal.ts';
import { childEnvironment } from '../workspace/process/environment.ts';
import { askCli } from './adapters/cli.ts';
import { ADAPTERS } from './adapters/registry.ts';
import type { AgentStatus } from './adapters/types.ts';
import { sessionFiles } from './session-files.ts';

/** Both CLIs check their flags before they miss their prompt. */
const MISSING_PROMPT = /Input must be provided|No prompt provided/;

/** Starts a CLI with a worker's and a reader's exact flags and no prompt, so no model is called. Gives its complaint. */
export async function tryFlags({ name, billing }: AgentStatus, path: string): Promise<string | undefined> {
  const dir = mkdtempSync(join(tmpdir(), 'goalpost-doctor-'));
  const files = sessionFiles(dir);
  for (const folder of [files.raw, files.attachments]) mkdirSync(folder);
  const casting: Casting = { agent: name, kind: name, command: [path], effort: 'high', billing, mcp: [], minutes: 1 };
  const confinement = { denyRead: [files.raw], writable: [], gitDir: join(dir, 'git') };
  const checkout = { root: dir, cwd: dir, tmp: dir, env: childEnvironment(), confinement };
  try {
    for (const role of ['worker', 'planner'] as const) {
      const briefing = {
        role,
        casting,
        dir,
        checkout,
        prompt: '',
        instructions: 'None.',
        images: [],
        notes: join(dir, 'notes'),
      };
      const { args, env } = await ADAPTERS[name].launch(briefing, files, checkout.env);
      const { stdout, stderr } = await askCli([path, ...args], env, dir);
      // A sandbox that does not start has a finding of its own.
      if (!MISSING_PROMPT.test(stderr) && !stdout.includes('sandbox_required_unavailable'))
        return stderr.trim() || 'It gave no reason.';
    }
    return undefined;
  } catch (error) {
    return messageOf(error);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}
