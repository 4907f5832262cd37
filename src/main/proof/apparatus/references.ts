import { folderOf, resolvePath } from './sources.ts';
import type { Sources } from './types.ts';

const ENDINGS = [
  '',
  '.js',
  '.ts',
  '.mjs',
  '.cjs',
  '.tsx',
  '.jsx',
  '.py',
  '.rb',
  '/index.js',
  '/index.ts',
  '/__init__.py',
];

/** The project's files that a text imports or names in a string. */
export function findReferences(path: string, text: string, cwd: string, sources: Sources): string[] {
  const strings = [...text.matchAll(/['"`](?:<rootDir>\/)?([\w.@][\w./@-]*)['"`]|\s(\.\/[\w./-]+)/g)].map(
    ([, quoted, bare]) => quoted ?? bare ?? '',
  );
  const modules = [...text.matchAll(/^\s*(?:from\s+\.?([\w.]+)\s+import\s+(\w+)?|import\s+([\w.]+))/gm)].flatMap(
    ([, from, name, whole]) => [from ?? whole ?? '', `${from}.${name}`].map((module) => module.replaceAll('.', '/')),
  );
  const found = [...strings, ...modules].flatMap((name) =>
    [folderOf(path), cwd].flatMap(
      (folder) => ENDINGS.map((ending) => resolvePath(folder, name) + ending).find(sources.has) ?? [],
    ),
  );
  return [...new Set(found)];
}
