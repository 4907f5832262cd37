import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, type Stats } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Refusal } from '../../shared/refusal.ts';

const isMissing = (error: unknown) => /^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '');

function unlessMissing<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Describes a link itself, not what it points to. */
export const statOf = (path: string): Stats | undefined =>
  unlessMissing(() => lstatSync(path, { throwIfNoEntry: false }));

export const namesIn = (folder: string): string[] => unlessMissing(() => readdirSync(folder)) ?? [];

export const readIfPresent = (path: string): string => unlessMissing(() => readFileSync(path, 'utf8')) ?? '';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether the file system that holds this file, whose name is in lower case, takes `A` for `a`. */
export const ignoresCase = (file: string): boolean =>
  statOf(join(dirname(file), basename(file).toUpperCase())) !== undefined;

function makeRemovable(path: string): void {
  if (!statOf(path)?.isDirectory()) return;
  chmodSync(path, 0o700);
  for (const name of namesIn(path)) makeRemovable(join(path, name));
}

/** Removes a file, a link or a folder, read-only ones too, and follows no link. */
export function remove(path: string): void {
  if (!statOf(path)) return;
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    makeRemovable(path);
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** For a temporary folder. On Windows, what a build daemon or the like still has open stays, and stops nothing. */
export function discardFolder(path: string, platform = process.platform): void {
  try {
    remove(path);
  } catch (error) {
    if (platform !== 'win32') throw error;
  }
}

/** For a large folder. `rm` takes a fraction of the time and memory of Node's own, and holds up no window. */
export async function removeLarge(path: string): Promise<void> {
  const removeOne = (target: string) =>
    process.platform === 'win32'
      ? rm(target, { recursive: true, force: true, maxRetries: 5 })
      : // With no pipe to this process, it can outlast it.
        once(spawn('rm', ['-rf', '--', target], { stdio: 'ignore' }), 'exit');
  const parts = statOf(path)?.isDirectory() ? namesIn(path) : [];
  await Promise.allSettled(parts.map((name) => removeOne(join(path, name))));
  // What is left is the folder itself, and whatever was read-only.
  remove(path);
}

/** Other processes see the old text or the new, never a part. For speed it does not wait for the disk. */
export function replaceFile(path: string, text: string): void {
  if (statOf(path) && readIfPresent(path) === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, text, { fsync: false });
}

function partsOf(path: string): string[] {
  const parts = path.split(process.platform === 'win32' ? /[\\/]/ : '/').filter((part) => part !== '' && part !== '.');
  if (isAbsolute(path) || parts.length === 0 || parts.some((part) => part === '..' || part.toLowerCase() === '.git')) {
    throw new Refusal(`"${path}" is not a path inside the checkout.`);
  }
  return parts;
}

/** Puts a real folder in the place of a file, a link or nothing. */
export function ensureFolder(path: string): void {
  if (statOf(path)?.isDirectory()) return;
  remove(path);
  mkdirSync(path, { recursive: true });
}

/** Clears a path under `root` for a new file. Any link among its parent folders is replaced by a real folder. */
export function clearPlace(root: string, path: string): string {
  let place = root;
  for (const part of partsOf(path)) {
    ensureFolder(place);
    place = join(place, part);
  }
  remove(place);
  return place;
}

/** Describes a path under `root`, unless the way there leads through a link. */
export function statInside(root: string, path: string): Stats | undefined {
  let place = root;
  for (const part of partsOf(path)) {
    if (!statOf(place)?.isDirectory()) return undefined;
    place = join(place, part);
  }
  return statOf(place);
}

export function removeInside(root: string, path: string): void {
  if (statInside(root, path)) remove(join(root, path));
}
