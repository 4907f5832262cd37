import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { discardFolder } from '../../../src/main/workspace/files.ts';
import { commitTree } from '../../../src/main/workspace/git/commit.ts';
import { openWorkspace } from '../../../src/main/workspace/open.ts';
import { inspectProject } from '../../../src/main/workspace/project.ts';
import { openRepo, takeBaseline } from '../../../src/main/workspace/repo.ts';
import type { Checkout, Recipe } from '../../../src/main/workspace/types.ts';
import { createFolder, writeFiles } from '../../support/folder.ts';
import { sh } from '../../support/shell.ts';

export const signal = new AbortController().signal;
export const FILES = { '.gitignore': 'node_modules\nbuild\n.env\n', 'a.txt': 'a\n', 'src/b.txt': 'b\n' };
export const recipeOf = (parts: Partial<Recipe>): Recipe => ({ carry: [], services: [], inputs: [], ...parts });

export const read = (...path: string[]): string => readFileSync(join(...path), 'utf8');

/** A temporary folder, which is also the home folder, so that no test sees the developer's git settings. */
export function createBase(): string {
  const base = createFolder().path;
  writeFiles(base, {
    'user/.gitconfig': '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = trunk\n',
  });
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, join(base, 'user'));
  vi.stubEnv('XDG_CONFIG_HOME', undefined);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    discardFolder(base);
  });
  return base;
}

export function createProject(files: Record<string, string> = FILES, name = 'project', base = createBase()): string {
  const folder = join(base, name);
  writeFiles(folder, files);
  sh(folder, 'git init -q --template= && git add -A && git commit -qm Start');
  return folder;
}

interface Options extends Partial<Recipe> {
  includeUncommitted?: boolean;
  sandboxed?: boolean;
  denyRead?: string[];
}

/** Begins a run in a project that `createBase` holds. */
export async function startRun(folder: string, options: Options = {}) {
  const { includeUncommitted = false, sandboxed = false, denyRead = [], ...recipe } = options;
  const home = join(process.env.HOME ?? '', '..', 'data');
  const run = randomUUID().slice(0, 8);
  const repo = await openRepo(home, await inspectProject(folder));
  const baseline = await takeBaseline(repo, run, { includeUncommitted });

  async function open() {
    const workspace = await openWorkspace({ home, run, repo, sandboxed, denyRead });
    workspace.setRecipe(recipeOf(recipe));
    onTestFinished(async () => workspace[Symbol.asyncDispose]());
    return workspace;
  }
  const workspace = await open();

  /** The commit of what a script does in a worker's checkout. */
  async function work(script: string, parent = baseline): Promise<string> {
    await using checkout = await workspace.lease('worker', parent, { signal });
    sh(checkout.cwd, script);
    return commitTree(repo, { run, tree: (await checkout.snapshot()).tree, parent, message: 'Do the work' });
  }
  return { folder, home, run, repo, baseline, workspace, open, work };
}

export const outputOf = async (checkout: Checkout, command: string): Promise<string> =>
  (await checkout.run(command, { signal })).output.trimEnd();

/** Every file and link outside `.git`, sorted. */
export const filesIn = (root: string): string[] =>
  sh(root, 'find . -path ./.git -prune -o ! -type d -print')
    .split('\n')
    .map((path) => path.slice(2))
    .sort();

export const eventually = (check: () => void) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

export const resultOf = (run: string, head: string, recorded?: string) => ({
  run,
  branch: `goalpost/${run}`,
  head,
  recorded,
});
