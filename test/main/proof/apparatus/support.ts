import type { Tree, TreeChange } from '../../../../src/main/proof/apparatus/types.ts';

export type Files = Record<string, string>;
/** Null deletes a file. */
export type Edits = Record<string, string | null>;

export function treeOf(files: Files, reads: string[] = []): Tree {
  return {
    files: Object.keys(files),
    async read(paths) {
      reads.push(...paths);
      return new Map(
        Object.entries(files).flatMap(([path, text]) => (paths.includes(path) ? [[path, Buffer.from(text)]] : [])),
      );
    },
  };
}

const applyEdits = (files: Files, edits: Edits): Files =>
  Object.fromEntries(
    Object.entries({ ...files, ...edits }).flatMap(([path, text]) => (text === null ? [] : [[path, text]])),
  );

export const changeOf = (files: Files, edits: Edits, reads: string[] = []): TreeChange => ({
  before: treeOf(files, reads),
  after: treeOf(applyEdits(files, edits), reads),
  changed: Object.keys(edits),
});

export const manifest = (scripts: Files, rest: object = {}): string => JSON.stringify({ ...rest, scripts });
