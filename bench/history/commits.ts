import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';

export interface Commit {
  sha: string;
  parent: string;
  subject: string;
}

export interface Suite {
  test: string;
  setup?: string;
  tests?: string[];
}

/** Oldest first. A root commit has nothing to be built on. */
export async function listCommits(repo: string, range: string): Promise<Commit[]> {
  const options = ['--first-parent', '--min-parents=1', '--reverse', '--format=%H%x00%P%x00%s'];
  const { stdout } = await execa('git', ['-C', repo, 'log', ...options, '--end-of-options', range, '--'], {
    lines: true,
  });
  return stdout.map((line) => {
    const [sha = '', parents = '', subject = ''] = line.split('\0');
    return { sha, parent: parents.split(' ')[0] ?? '', subject };
  });
}

export const gitIn = (folder: string, ...args: string[]): string =>
  execFileSync('git', args, { cwd: folder, encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 });

/** Lets a new repository read every commit of another, which stays untouched. */
export function borrowObjects(folder: string, repo: string): void {
  const objects = gitIn(repo, 'rev-parse', '--path-format=absolute', '--git-path', 'objects');
  writeFileSync(join(folder, '.git/objects/info/alternates'), objects);
}
