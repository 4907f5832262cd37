import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Project, Sha } from '../../shared/project.ts';
import { Refusal } from '../../shared/refusal.ts';
import { homePaths } from '../store/paths.ts';
import { shortDigest } from '../text/digest.ts';
import { readText } from '../text/read-text.ts';
import { isInside, readIfPresent, remove, replaceFile } from './files.ts';
import { baselineRef, setRef, writeCommit } from './git/commit.ts';
import { configSection, type GitConfig, isOn, pathIn, readGitConfig } from './git/config.ts';
import { copyIndex, indexOf, scratchIndex, stage } from './git/index-file.ts';
import { byProductIgnoreRules, sortUncommitted } from './git/never-committed.ts';
import { emptyTree, noteTree, treeOf } from './git/objects.ts';
import { git, gitValue } from './git/run.ts';
import { shareObjects } from './git/share-objects.ts';
import { readStatus } from './git/status.ts';
import { blockPruning } from './prune.ts';
import type { Repo } from './types.ts';

/** The project's folder in the data folder. */
export function projectHome(home: string, project: Project): string {
  const name = basename(project.root).replace(/[^\w-]+/g, '-');
  return join(homePaths(home).projects, `${name.slice(0, 24)}-${shortDigest(project.root)}`);
}

/** The private repository as it stands, if it is there at all. */
export const repoOf = (home: string, project: Project): Repo => ({
  home,
  gitDir: join(projectHome(home, project), 'repo.git'),
  project,
});

/**
 * Tools look for packages and settings in parent folders, so checks in a data folder inside the project could pass on
 * the user's own files.
 */
export function requireHomeOutside(home: string, { root }: Project): void {
  if (!isInside(root, realpathSync.native(home))) return;
  throw new Refusal(
    `Goalpost's data folder, ${home}, lies inside the repository.`,
    'Set GOALPOST_HOME to a folder outside it.',
  );
}

function privateConfig(project: Project, theirs: GitConfig): string {
  const format = theirs.get('extensions.objectformat');
  // These settings describe the file system. Git detected them when it made the user's repository.
  const abilities = ['filemode', 'symlinks', 'ignorecase', 'precomposeunicode']
    .filter((key) => process.platform !== 'linux' && theirs.has(`core.${key}`))
    .map((key) => [key, isOn(theirs, `core.${key}`)]);
  const sections = [
    configSection('core', { repositoryformatversion: format ? 1 : 0, ...Object.fromEntries(abilities) }),
  ];
  if (format) sections.push(configSection('extensions', { objectformat: format }));
  if (theirs.has('filter.lfs.clean')) {
    sections.push(
      configSection('filter "lfs"', { process: 'git-lfs filter-process', required: true }),
      configSection('lfs', { url: pathToFileURL(project.gitCommonDir).href, skipdownloaderrors: true }),
    );
  }
  return sections.join('');
}

function ignoredByUser({ root, gitCommonDir }: Project, config: GitConfig): string {
  const standard = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore');
  const files = [pathIn(config, 'core.excludesfile', root) ?? standard, join(gitCommonDir, 'info', 'exclude')];
  return files.filter(existsSync).map(readText).join('\n');
}

async function objectFolders({ root, gitCommonDir }: Project): Promise<string[]> {
  const own = join(gitCommonDir, 'objects');
  if (!existsSync(join(root, '.gitmodules'))) return [own];
  const print = 'git rev-parse --path-format=absolute --git-path objects';
  const { stdout } = await git(root, ['submodule', 'foreach', '--quiet', '--recursive', print], {
    expectedExits: [0, 1, 128],
  });
  return [own, ...stdout.split('\n').filter(Boolean)];
}

/** Makes the private repository, or puts it right. Its few files are written whole, so two runs can do this at once. */
export async function openRepo(home: string, project: Project): Promise<Repo> {
  if (!existsSync(project.gitCommonDir)) {
    throw new Refusal(
      `The repository at ${project.root} is no longer there.`,
      'If it has moved, say where: goalpost locate RUN FOLDER',
    );
  }
  const repo = repoOf(home, project);
  const { gitDir } = repo;
  const [config, borrowed, litter] = await Promise.all([
    readGitConfig(project.root),
    objectFolders(project),
    byProductIgnoreRules(project.root),
  ]);
  mkdirSync(join(gitDir, 'refs'), { recursive: true });
  const files = {
    HEAD: 'ref: refs/heads/none\n',
    config: `${privateConfig(project, config)}${configSection('core', { bare: true })}`,
    'objects/info/alternates': `${borrowed.join('\n')}\n`,
    'info/exclude': [...litter, ignoredByUser(project, config)].join('\n'),
  };
  for (const [path, text] of Object.entries(files)) replaceFile(join(gitDir, path), text);
  const shallow = readIfPresent(join(project.gitCommonDir, 'shallow'));
  if (shallow) replaceFile(join(gitDir, 'shallow'), shallow);
  else remove(join(gitDir, 'shallow'));
  return repo;
}

/** The user's files as a tree, read with their line endings and filters but written to the private repository. */
export async function treeOfFolder(repo: Repo): Promise<Sha> {
  const { root } = repo.project;
  using scratch = scratchIndex(repo);
  const [index, status] = await Promise.all([indexOf(root), readStatus(root)]);
  copyIndex(index, scratch.index);
  const options = { index: scratch.index, env: { GIT_OBJECT_DIRECTORY: join(repo.gitDir, 'objects') } };
  await stage(root, sortUncommitted(root, status).files, options);
  const tree = await gitValue(root, ['write-tree'], options);
  return noteTree(repo, tree, tree);
}

const BASELINE_MESSAGE = 'Record the files as they stood when the run began';

/** The commit that a run starts from. */
export async function takeBaseline(
  repo: Repo,
  run: string,
  { includeUncommitted }: { includeUncommitted: boolean },
): Promise<Sha> {
  const { head, gitCommonDir } = repo.project;
  await using _ = await blockPruning(repo);
  shareObjects(join(gitCommonDir, 'objects'), join(repo.gitDir, 'objects'));
  const committed = head ? await treeOf(repo, head) : await emptyTree(repo);
  const tree = includeUncommitted ? await treeOfFolder(repo) : committed;
  const baseline =
    head && tree === committed ? head : await writeCommit(repo, tree, head ? [head] : [], BASELINE_MESSAGE);
  setRef(repo, baselineRef(run), baseline);
  return baseline;
}
