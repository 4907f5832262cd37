import { isUtf8 } from 'node:buffer';
import { constants, copyFileSync, readFileSync, readlinkSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { createMemory } from '../../../shared/cached.ts';
import type { Project } from '../../../shared/project.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { readText } from '../../text/read-text.ts';
import { clearPlace, isInside, statOf } from '../files.ts';
import { fieldsOf, gitSync } from '../git/run.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import type { Recipe } from '../types.ts';
import { isToolchain, placeIn } from './redirect/user-folder.ts';

/** The untracked files that the globs name, relative to the repository's root. */
export function listCarried({ folder, root }: Project, globs: string[]): string[] {
  if (globs.length === 0) return [];
  const outside = globs.find((glob) => !isInside(root, resolve(folder, glob)));
  if (outside) throw new Refusal(`The plan carries ${outside}, which lies outside the repository.`);
  const patterns = [...globs.map((glob) => `:(glob)${glob}`), ':(exclude,glob)**/.goalpost/**'];
  const paths = fieldsOf(gitSync(folder, ['ls-files', '-z', '--others', '--full-name', '--', ...patterns]));
  return paths.filter((path) => !path.endsWith('/'));
}

const LARGEST_SCRIPT = 256 * 1024;
/** Cached by project, since reading all of `node_modules` is slow. */
const namesRoot = createMemory<Project, string, boolean>();

/** Whether a file is text that names the user's folder, as the scripts and `.pth` files of a virtual environment do. */
function isTiedToFolder(project: Project, source: string, size: number): boolean {
  return namesRoot(project, source, () => {
    const bytes = size <= LARGEST_SCRIPT ? readFileSync(source) : undefined;
    return Boolean(bytes?.includes(project.root) && !bytes.includes(0) && isUtf8(bytes));
  });
}

/**
 * Files are copied, so that nothing done in the checkout reaches the user's. Links and paths to the project's code or
 * to other carried files are pointed at the checkout, so that a check runs the commit.
 */
export function copyCarried(project: Project, root: string, paths: string[], sandbox?: Sandbox): void {
  const carried = new Set(paths);
  let tracked: Set<string> | undefined;
  const isInCheckout = (link: string, place: string, isFolder: boolean) => {
    tracked ??= new Set(fieldsOf(gitSync(project.root, ['ls-files', '-z'])));
    // A workspace's program may be one that a check builds, which is in neither list.
    const isBuilt = link.includes('node_modules/') && !isToolchain(project.root, place);
    return isFolder || isBuilt || carried.has(place) || tracked.has(place);
  };
  const folder = new RegExp(`${RegExp.escape(project.root)}(?![\\w.-])`, 'g');

  for (const path of paths) {
    const source = join(project.root, path);
    const content = statSync(source, { throwIfNoEntry: false });
    const isLink = statOf(source)?.isSymbolicLink();
    const place = isLink
      ? placeIn(project.root, content ? source : resolve(source, '..', readlinkSync(source)))
      : undefined;
    if (place !== undefined && isInCheckout(path, place, !content?.isFile())) {
      symlinkSync(posix.relative(posix.dirname(`/${path}`), `/${place}`) || '.', clearPlace(root, path));
    } else if (content?.isFile() && sandbox && posix.basename(path) === '.npmrc') {
      const text = sandbox.cleanNpmrc(readText(source)).replace(folder, () => root);
      writeFileSync(clearPlace(root, path), text);
    } else if (content?.isFile() && isTiedToFolder(project, source, content.size)) {
      const text = readFileSync(source, 'utf8').replace(folder, () => root);
      writeFileSync(clearPlace(root, path), text, { mode: content.mode });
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
