import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn, readIfPresent } from './files.ts';
import { type GitConfig, isOn, pathIn } from './git/config.ts';

interface Facts {
  root: string;
  gitCommonDir: string;
  config: GitConfig;
  head?: string;
  branch: string;
  /** Untracked, and ignored by no rule. */
  envFiles: string[];
  repositories: string[];
}

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'];

/** What a person should know about their repository before they approve a run in it. */
export function noticesOf({ root, gitCommonDir, config, head, branch, envFiles, repositories }: Facts): string[] {
  const present = namesIn(pathIn(config, 'core.hookspath', root) ?? join(gitCommonDir, 'hooks'));
  const hooks = COMMIT_HOOKS.filter((hook) => present.includes(hook));
  const attributes = readIfPresent(join(root, '.gitattributes'));
  const filters = new Set(attributes.match(/(?<=^[^#].*\sfilter=)\S+/gm));
  const usesLfs = filters.delete('lfs');
  return [
    !head && 'The repository has no commits yet.',
    head && !branch && `No branch is checked out, so the run starts from commit ${head.slice(0, 8)}.`,
    envFiles.length > 0 && `Env files (${envFiles.join(', ')}) are never committed. A plan can carry them.`,
    repositories.length > 0 &&
      `Repositories inside this one (${repositories.join(', ')}) are left out: agents and checks do not see their files.`,
    hooks.length > 0 && `Commit hooks (${hooks.join(', ')}) will not run. Make what they check a gate.`,
    isOn(config, 'commit.gpgsign') && 'Commits will not be signed, since signing can ask for a passphrase.',
    existsSync(join(gitCommonDir, 'shallow')) && 'This is a shallow clone, so agents see only part of the history.',
    existsSync(join(root, '.gitmodules')) &&
      'Submodules are filled from your copies of them, and stay empty where you have none. Tasks cannot change them.',
    usesLfs && 'LFS files are filled from what this clone has downloaded, and stay pointers otherwise.',
    filters.size > 0 &&
      `Git filters (${[...filters].join(', ')}) will not run: agents see those files as git stores them.`,
  ].filter((notice): notice is string => Boolean(notice));
}
