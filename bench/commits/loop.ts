import { execa } from 'execa';
import { MANIFEST } from '../../src/main/workspace/checkout/manifests.ts';
import { type Commit, gitIn } from '../history/commits.ts';

export interface Change extends Commit {
  files: string[];
}

export interface Commands {
  setup?: string;
  gate: string[];
}

/** What a plain loop does in one checkout: it installs at first and when a manifest changes, and runs each gate once a commit. */
export async function runLoop(folder: string, changes: Change[], { setup, gate }: Commands, PATH: string) {
  const run = async (command: string) =>
    (await execa('sh', ['-c', command], { cwd: folder, env: { PATH, CI: '1' } })).durationMs;
  const spent = { setupMs: 0, gatesMs: 0 };
  for (const [index, { sha, files }] of changes.entries()) {
    gitIn(folder, 'reset', '--quiet', '--hard', sha);
    if (setup && (index === 0 || files.some((path) => MANIFEST.test(path)))) spent.setupMs += await run(setup);
    for (const command of gate) spent.gatesMs += await run(command);
  }
  return spent;
}
