import { posix } from 'node:path';
import { cached } from '../../../shared/cached.ts';
import { decodeText } from '../../text/read-text.ts';
import type { Sources, Tree } from './types.ts';

export const textOf = (bytes: Uint8Array | undefined): string | undefined =>
  bytes && decodeText(bytes).replaceAll('\r\n', '\n');

/** Reads each file once, and never asks for one that is not there. */
export function openSources(tree: Tree): Sources {
  const has = tree.has ?? Set.prototype.has.bind(new Set(tree.files));
  const texts = new Map<string, Promise<string | undefined>>();
  return {
    files: tree.files,
    read: (paths) => tree.read(paths),
    has,
    async text(path) {
      if (!has(path)) return undefined;
      const text = texts.get(path) ?? tree.read([path]).then((read) => textOf(read.get(path)));
      texts.set(path, text);
      return text;
    },
  };
}

/** A plan's checks all look at the same few trees, so each tree is searched once. */
export function filesWhere(matches: (path: string) => boolean): (tree: Pick<Tree, 'files'>) => readonly string[] {
  const among = cached((files: readonly string[]) => files.filter(matches));
  return ({ files }) => among(files);
}

/** The repository's root is the empty string. */
export function resolvePath(cwd: string, path: string): string {
  const joined = path.startsWith('/') ? path : posix.join(cwd, path).replace(/\/$/, '');
  return joined === '.' ? '' : joined;
}

export const folderOf = (path: string): string => resolvePath(path, '..');

export const isWithin = (folder: string, path: string): boolean =>
  folder === '' || path === folder || path.startsWith(`${folder}/`);

/** The path as seen from a folder that holds it. Any other stays as it is. */
export const below = (folder: string, path: string): string =>
  folder && path.startsWith(`${folder}/`) ? path.slice(folder.length + 1) : path;

/** The nearest file with one of the names, in the folder or above it. */
export function findUp(sources: Sources, folder: string, names: string[]): string | undefined {
  const found = names.map((name) => resolvePath(folder, name)).find(sources.has);
  return found ?? (/^(\.\.|\/|$)/.test(folder) ? undefined : findUp(sources, folderOf(folder), names));
}
