import { matchAny } from '../globs.ts';
import { below, folderOf } from '../sources.ts';
import { isCode } from '../test-paths.ts';

function toGlobs(line: string): string[] {
  const pattern = line.trim().replace(/\/$/, '');
  const glob = pattern.includes('/') ? pattern.replace(/^\//, '') : `**/${pattern}`;
  return /^[#!]|^$/.test(pattern) ? [] : [glob, `${glob}/**`];
}

/** Some linters pass over what git ignores, even where it is committed. New lines that hide changed code are left out. */
export function restoreIgnoreFile(path: string, before: string, after: string, changed: string[]): string | undefined {
  const code = changed.filter(isCode).map((file) => below(folderOf(path), file));
  const known = new Set(before.split('\n'));
  const restored = after
    .split('\n')
    .filter((line) => known.has(line) || !code.some((file) => matchAny(toGlobs(line))(file)))
    .join('\n');
  return restored === after ? undefined : restored;
}
