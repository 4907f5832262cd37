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

const STRING = /['"`](?:<rootDir>\/)?([\p{L}\d_.@][\p{L}\d_./@-]*)['"`]|\s(\.\/[\w./-]+)/gu;
const IMPORT =
  /(?:\b(?:require|import|from)\b[\s(]*|\bextends\W*?:[^\]}]*?)['"](\.\.?\/[^'"\n]+)['"]|^\s*(?:\.|source) +([\w./-]+)/gm;
const PYTHON_IMPORT = /^\s*(?:from\s+\.?([\w.]+)\s+import\s+(\w+)?|import\s+(?!.*\bfrom\s*['"])([\w.]+))/gm;

const finding =
  (pattern: RegExp) =>
  (path: string, text: string, cwd: string, sources: Sources): string[] => {
    const names = [...text.matchAll(pattern)].map(([, quoted, bare]) => quoted ?? bare ?? '');
    const modules = [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, name, whole]) =>
      [from ?? whole ?? '', `${from}.${name}`].map((module) => module.replaceAll('.', '/')),
    );
    // TypeScript imports `a.ts` as `a.js`.
    const found = [...names.flatMap((name) => [name, name.replace(/\.js$/, '.ts')]), ...modules].flatMap((name) =>
      [folderOf(path), cwd].flatMap(
        (folder) => ENDINGS.map((ending) => resolvePath(folder, name) + ending).find(sources.has) ?? [],
      ),
    );
    return [...new Set(found)];
  };

/** The project's files that a text imports. */
export const findImports = finding(IMPORT);

/** The project's files that a text imports or names in a string. */
export const findReferences = finding(STRING);
