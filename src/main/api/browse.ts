import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf, Refusal } from '../../shared/refusal.ts';

const MAX_ENTRIES = 500;
const PLAN_FILE = /\.(ya?ml|json|md)$/i;

interface Entry {
  kind: 'parent' | 'folder' | 'repository' | 'file';
  name: string;
  path: string;
}

/** A path as a person types it. */
export const typedPath = (text: string): string => resolve(text.replace(/^~(?=$|[\\/])/, homedir));

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort(new Intl.Collator(undefined, { numeric: true }).compare);
  } catch (error) {
    throw new Refusal(
      existsSync(folder) ? `${folder} cannot be read: ${messageOf(error)}` : `There is no folder ${folder}.`,
    );
  }
}

/** The folders, and with `files` the possible plans, in a folder. A half-typed name lists what begins with it. */
export function browse(text: string, files: boolean): { folder: string; entries: Entry[]; more: number } {
  const typed = typedPath(text);
  const [folder, start] = isFolder(typed) ? [typed, ''] : [dirname(typed), basename(typed).toLowerCase()];
  // Other tools keep their plans in hidden folders.
  const isShown = (name: string) => name.toLowerCase().startsWith(start) && (files || start || !name.startsWith('.'));
  const entries = namesIn(folder)
    .filter((name) => name !== '.git' && isShown(name))
    .flatMap((name): Entry[] => {
      const path = join(folder, name);
      if (isFolder(path)) return [{ kind: existsSync(join(path, '.git')) ? 'repository' : 'folder', name, path }];
      return files && PLAN_FILE.test(name) ? [{ kind: 'file', name, path }] : [];
    });
  const parent: Entry[] = dirname(folder) === folder ? [] : [{ kind: 'parent', name: '..', path: dirname(folder) }];
  return {
    folder,
    entries: [...parent, ...entries.slice(0, MAX_ENTRIES)],
    more: Math.max(0, entries.length - MAX_ENTRIES),
  };
}
