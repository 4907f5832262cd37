import type { Project } from '../../../shared/project.ts';
import { fieldsOf, git } from './run.ts';

/** Git writes the committer into the reflog at every move of a ref, so this tells an agent's moves from the user's. */
export const agentCommitter = (run: string): string => `Agent of Goalpost run ${run}`;

/** What a run's agents did to the branches, the HEAD or the stash of the user's repository, oldest first. */
export async function findStrayMoves({ root }: Project, run: string): Promise<string[]> {
  const refs = ['--branches', '--glob=refs/stas[h]', '--ignore-missing', 'HEAD'];
  const args = ['log', '--walk-reflogs', '--no-show-signature', '-z', '--format=%gn%n%gs (%h)', ...refs, '--'];
  const prefix = `${agentCommitter(run)}\n`;
  const entries = fieldsOf(await git(root, args, { expectedExits: [0, 128] }));
  return [
    ...new Set(entries.flatMap((entry) => (entry.startsWith(prefix) ? entry.slice(prefix.length) : []))),
  ].reverse();
}
