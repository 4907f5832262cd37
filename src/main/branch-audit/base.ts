import type { Sha } from '../../shared/project.ts';
import { Refusal } from '../../shared/refusal.ts';
import { mergeBase, resolveCommit } from '../workspace/git/objects.ts';
import { gitValue } from '../workspace/git/run.ts';
import type { Repo } from '../workspace/types.ts';

export interface Base {
  name: string;
  commit: Sha;
}

const USUAL_DEFAULTS = ['main', 'master', 'trunk'];

async function existing(root: string, refs: string[]): Promise<Sha[]> {
  const commits = await Promise.all(refs.map((ref) => resolveCommit(root, ref)));
  return commits.filter((commit) => commit !== undefined);
}

/** The default branch's tips, on the remote and here. On that branch itself, what is not pushed is the change. */
async function findDefaultBranch({ project: { root, branch } }: Repo): Promise<{ name: string; tips: Sha[] }> {
  const remoteHead = await gitValue(root, ['symbolic-ref', '-q', 'refs/remotes/origin/HEAD'], {
    expectedExits: [0, 1],
  });
  for (const name of [remoteHead.replace('refs/remotes/origin/', ''), ...USUAL_DEFAULTS].filter(Boolean)) {
    const tips = await existing(root, [`refs/remotes/origin/${name}`, `refs/heads/${name}`]);
    if (tips.length > 0) return { name, tips: name === branch ? tips.slice(0, 1) : tips };
  }
  throw new Refusal('It is not clear which branch is the default one.', 'Name the base, as in: --base develop');
}

async function findNamed({ project: { root } }: Repo, name: string): Promise<{ name: string; tips: Sha[] }> {
  // A clone for CI has the other branches only under origin/.
  const tips = name.startsWith('-') ? [] : await existing(root, [name, `refs/remotes/origin/${name}`]);
  if (tips.length === 0) throw new Refusal(`The repository has no branch or commit "${name}".`, 'Fetch it first.');
  return { name, tips: tips.slice(0, 1) };
}

/** Where the folder's branch left `ref`, or the default branch. */
export async function findBase(repo: Repo, ref?: string): Promise<Base> {
  const { head } = repo.project;
  if (!head) throw new Refusal('The repository has no commit to hold the files against.');
  const { name, tips } = await (ref === undefined ? findDefaultBranch(repo) : findNamed(repo, ref));
  const commit = await mergeBase(repo, head, ...tips);
  if (commit) return { name, commit };
  throw new Refusal(
    `The present commit shares no history with ${name}.`,
    'In a shallow clone, fetch the rest: git fetch --unshallow',
  );
}
