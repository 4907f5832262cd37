import { words } from '../arguments.ts';

/** The product's files that a change adds and removes, and those that it adds or edits. */
export interface SourceChanges {
  added: string[];
  removed: string[];
  present: string[];
}

const COMPILED = /\.(c|cc|cpp|cxx|h|hpp|s|S|o|go|java|f90|zig)$/;
const LINKER_FLAG = /^-(l\w+|[IL]\S+|pthread)$/;

const withoutFolder = (path: string) => path.replace(/.*[/)}]/, '');

/** Whether a word of a recipe stands for one of the files, or for its object file. */
export function namesOneOf(word: string, files: string[]): boolean {
  const name = withoutFolder(word);
  return files
    .map(withoutFolder)
    .some((file) => file === name || (COMPILED.test(file) && file.replace(/\w+$/, 'o') === name));
}

/** Blind to spacing and continued lines, but not to where a command ends. */
export const normalise = (text: string, keeps: (word: string) => boolean = () => true): string =>
  text
    .replaceAll('\\\n', ' ')
    .split('\n')
    .map((line) => words(line).filter(keeps).join(' '))
    .filter(Boolean)
    .join('\n');

/** The old recipe, but for its list of source files: the new code cannot be built from the old list. */
export function mergeRecipe(before: string, after: string, { added, removed }: SourceChanges): string {
  if (added.length + removed.length === 0) return before;
  const known = new Set(words(before));
  const isGone = (word: string) => namesOneOf(word, removed);
  const replacesOne = words(before).some(isGone);
  const isNewSource = (word: string) =>
    (namesOneOf(word, added) && (COMPILED.test(word) || replacesOne)) ||
    (!known.has(word) && LINKER_FLAG.test(word) && added.some((file) => COMPILED.test(file)));

  const merged = after.replace(/ *(\S+)/g, (spaced, word: string) =>
    known.has(word) || word === '\\' || isNewSource(word) ? spaced : '',
  );
  const rest = (text: string) => normalise(text, (word) => !isGone(word) && !isNewSource(word));
  return rest(merged) === rest(before) ? merged : before;
}
