import { folderOf, resolvePath, textOf } from '../../languages/common/sources.ts';
import { parseSource, syntaxOf } from '../../languages/parse.ts';
import { IMPLICIT_ENDINGS } from '../../languages/registry.ts';
import type { Sources } from './types.ts';

const STRING = /['"`](?:<rootDir>\/)?([\p{L}\d_.@][\p{L}\d_./@-]*)['"`]|\s(\.\/[\w./-]+)/gu;
/** Settings in JSON or YAML import by this key. */
const EXTENDS = /\bextends\W*?:[^\]}]*?['"](\.\.?\/[^'"\n]+)['"]/g;

type Finder = (path: string, text: string, cwd: string, sources: Sources) => Promise<string[]>;

const finding =
  (pattern: RegExp): Finder =>
  async (path, text, cwd, sources) => {
    const syntax = syntaxOf(path, text);
    const imported = syntax?.findImports?.(await parseSource(syntax.grammar, text)) ?? [];
    const named = [...text.matchAll(pattern)].map(([, quoted, bare]) =>
      IMPLICIT_ENDINGS.map((ending) => (quoted ?? bare) + ending),
    );
    const found = [...imported, ...named].flatMap((choices) =>
      [folderOf(path), cwd].flatMap(
        (folder) => choices.map((name) => resolvePath(folder, name)).find(sources.has) ?? [],
      ),
    );
    return [...new Set(found)];
  };

/** The project's files that a text imports. */
export const findImports = finding(EXTENDS);

/** The project's files that a text imports or names in a string. */
export const findReferences = finding(STRING);

export const readAll = async (sources: Pick<Sources, 'read'>, paths: readonly string[]): Promise<Map<string, string>> =>
  new Map([...(await sources.read([...paths]))].map(([path, bytes]) => [path, textOf(bytes) ?? '']));

/** Which of some files the texts load. A text that holds none of their names is not parsed. */
export async function findLoaded(
  paths: string[],
  texts: Iterable<[string, string]>,
  cwd: string,
  sources: Sources,
  find = findReferences,
): Promise<string[]> {
  const stems = [...new Set(paths.map((path) => path.replace(/(\/(index|__init__))?\.\w+$/, '').replace(/.*\//, '')))];
  const likely = [...texts].filter(([, text]) => stems.some((stem) => text.includes(stem)));
  const loaded = new Set((await Promise.all(likely.map(([path, text]) => find(path, text, cwd, sources)))).flat());
  return paths.filter((path) => loaded.has(path));
}
