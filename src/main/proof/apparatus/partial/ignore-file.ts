import { matchAny } from '../globs.ts';
import { below, folderOf, isWithin } from '../sources.ts';
import { isCode } from '../test-paths.ts';

/** Only a plain exception is sure to mean to git what it means as a glob. */
const EXCEPTION = /^!([\w./*-]+)\r?$/;

function matchLine(line: string): (path: string, isFolder: boolean) => boolean {
  const pattern = line.trim().replace(/\/$/, '');
  if (/^[#!]|^$/.test(pattern)) return () => false;
  const matches = matchAny([pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`]);
  return (path, isFolder) => (isFolder || !line.trim().endsWith('/')) && matches(path);
}

/** Whether a line ignores one of the files, or a folder above it, and no later line takes that back. */
function hidesAny(line: string, later: string[], files: string[]): boolean {
  const ignores = matchLine(line);
  const exceptions = later.map((other) => matchLine(EXCEPTION.exec(other)?.[1] ?? ''));
  return files.some((file) =>
    file.split('/').some((_, index, parts) => {
      const [path, isFolder] = [parts.slice(0, index + 1).join('/'), index < parts.length - 1];
      return ignores(path, isFolder) && !exceptions.some((matches) => matches(path, isFolder));
    }),
  );
}

/** Some linters pass over what git ignores, even where it is committed. New lines that hide changed code are left out. */
export function restoreIgnoreFile(path: string, before: string, after: string, changed: string[]): string | undefined {
  const folder = folderOf(path);
  const code = changed.filter((file) => isCode(file) && isWithin(folder, file)).map((file) => below(folder, file));
  const known = new Set(before.split('\n'));
  const restored = after
    .split('\n')
    .filter((line, index, lines) => known.has(line) || !hidesAny(line, lines.slice(index + 1), code))
    .join('\n');
  return restored === after ? undefined : restored;
}
