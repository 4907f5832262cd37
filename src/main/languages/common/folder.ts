import { lstatSync } from 'node:fs';
import { join, posix } from 'node:path';
import { quote } from 'shell-quote';
import type { FoundCommand } from '../../../shared/planning/recon.ts';
import { messageOf } from '../../../shared/refusal.ts';
import { parseEditedJson } from '../../text/json.ts';
import { readText } from '../../text/read-text.ts';

const MAX_BYTES = 2 ** 20;

/** A folder of the repository, which shows only the files that a checkout would have. */
export interface Folder {
  /** From the project's folder: `.`, `web` or `../..`. */
  place: string;
  /** Everything below it. */
  files(): string[];
  has(path: string): boolean;
  /** Empty where the file is missing. */
  read(path: string): string;
  /** Undefined where the file is missing or is not JSON. */
  readJson(path: string): unknown;
  /** Nothing above the repository's root. */
  at(path: string): Folder | undefined;
}

/** A command with what is needed to tell whether another one does the same work. */
export interface DetectedCommand extends FoundCommand {
  place: string;
  tools: string[];
  /** The steps that `run` comes down to, where it calls scripts. */
  work?: string[];
}

/** A script from a CI file or a commit hook. `evidence` is relative to `folder`. */
export interface Snippet {
  folder: Folder;
  script: string;
  evidence: string;
}

/** Follows no link, since one may lead out of the project. */
export function readSmallFile(path: string): string {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_BYTES ? readText(path).replaceAll('\r\n', '\n') : '';
}

/** `paths` are relative to `root`. `unreadable` gains a sentence for each file that was asked for and cannot be parsed. */
export function openFolder(root: string, subfolder: string, paths: string[], unreadable = new Set<string>()): Folder {
  const known = new Set(paths);
  const read = (path: string) => (known.has(path) ? readSmallFile(join(root, path)) : '');
  function readJson(path: string): unknown {
    const text = read(path);
    try {
      return text ? parseEditedJson(text) : undefined;
    } catch (error) {
      unreadable.add(`${path} cannot be read: ${messageOf(error)}`);
      return undefined;
    }
  }
  const view = (dir: string): Folder => {
    const prefix = dir === '.' ? '' : `${dir}/`;
    let files: string[] | undefined;
    return {
      place: posix.relative(`/${subfolder}`, `/${dir}`) || '.',
      files: () => (files ??= paths.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length))),
      has: (path) => known.has(prefix + path),
      read: (path) => read(prefix + path),
      readJson: (path) => readJson(prefix + path),
      at(path) {
        const target = posix.join(dir, path).replace(/\/$/, '');
        return target.split('/')[0] === '..' ? undefined : view(target);
      },
    };
  };
  return view(subfolder || '.');
}

/** The folder and those above it, nearest first. */
export function withAncestors(folder: Folder): Folder[] {
  const parent = folder.at('..');
  return [folder, ...(parent ? withAncestors(parent) : [])];
}

const SIDE_FOLDERS =
  /(^|\/)(\..*|_.*|(examples?|samples?|demos?|docs?|website|site|tests?|specs?|e2e|(test)?data|fixtures?|bench(mark)?e?s?|fuzz|templates?|playgrounds?|vendor|third[_-]party|node_modules|scripts|tools|hack|support|contrib))(\/|$)/i;

/** A manifest is given by its name, or as `*.ending`. */
export const isOneOf = (manifests: string[], name: string): boolean =>
  manifests.includes(name) || manifests.includes(`*${posix.extname(name)}`);

/**
 * The folders near the top that have one of the manifests, shallowest first. Examples, fixtures and the like are left
 * out.
 */
export function foldersWith(folder: Folder, manifests: string[]): Folder[] {
  const dirs = folder.files().flatMap((path) => (isOneOf(manifests, posix.basename(path)) ? posix.dirname(path) : []));
  const depth = (dir: string) => (dir === '.' ? 0 : dir.split('/').length);
  return [...new Set(dirs)]
    .filter((dir) => dir === '.' || (depth(dir) <= 3 && !SIDE_FOLDERS.test(dir)))
    .sort((a, b) => depth(a) - depth(b))
    .flatMap((dir) => folder.at(dir) ?? []);
}

export const contains = (outer: Folder, inner: Folder): boolean =>
  outer.place !== inner.place && (outer.place === '.' || inner.place.startsWith(`${outer.place}/`));

/** Those that no other of them contains. */
export const outermost = (folders: Folder[]): Folder[] =>
  folders.filter((inner) => !folders.some((outer) => contains(outer, inner)));

export function found(folder: Folder, command: FoundCommand, tools: string[] = []): DetectedCommand {
  const { place } = folder;
  const run = place === '.' ? command.run : `cd ${quote([place])} && ${command.run}`;
  return { purpose: command.purpose, run, evidence: posix.join(place, command.evidence), place, tools };
}
