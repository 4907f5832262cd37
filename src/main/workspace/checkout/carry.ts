import { constants, copyFileSync, readlinkSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, posix, resolve } from 'node:path';
import type { Project } from '../../../shared/project.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { clearPlace, isInside, statOf } from '../files.ts';
import { fieldsOf, gitSync } from '../git/run.ts';
import type { Recipe } from '../types.ts';

/** The untracked files that the globs name, relative to the repository's root. */
export function listCarried({ folder, root }: Project, globs: string[]): string[] {
  if (globs.length === 0) return [];
  const outside = globs.find((glob) => !isInside(root, resolve(folder, glob)));
  if (outside) throw new Refusal(`The plan carries ${outside}, which lies outside the repository.`);
  const patterns = [...globs.map((glob) => `:(glob)${glob}`), ':(exclude,glob)**/.goalpost/**'];
  const paths = fieldsOf(gitSync(folder, ['ls-files', '-z', '--others', '--full-name', '--', ...patterns]));
  return paths.filter((path) => !path.endsWith('/'));
}

/** Copies, so that nothing done in the checkout reaches the user's files. A link stays one only among carried files. */
export function copyCarried(project: Project, root: string, paths: string[]): void {
  const carried = new Set(paths);
  for (const path of paths) {
    const source = join(project.root, path);
    const target = statOf(source)?.isSymbolicLink() ? readlinkSync(source) : undefined;
    const content = statSync(source, { throwIfNoEntry: false });
    if (target && !isAbsolute(target) && (content?.isDirectory() || carried.has(posix.join(path, '..', target)))) {
      symlinkSync(target, clearPlace(root, path));
    } else if (content?.isFile()) {
      copyFileSync(source, clearPlace(root, path), constants.COPYFILE_FICLONE);
    }
  }
}

export const inputPaths = ({ subfolder }: Project, inputs: Recipe['inputs']): string[] =>
  inputs.map(({ path }) => posix.join(subfolder, path));

export function layInputs({ subfolder }: Project, root: string, inputs: Recipe['inputs']): void {
  for (const { path, text = '', base64 } of inputs) {
    const content = base64 === undefined ? text : Buffer.from(base64, 'base64');
    writeFileSync(clearPlace(root, posix.join(subfolder, path)), content);
  }
}
