import type { OverlayFile, Tree } from './types.ts';

/** The later of two entries for a path wins. */
export const mergeLayers = (...layers: OverlayFile[][]): OverlayFile[] => [
  ...new Map(layers.flat().map((file) => [file.path, file])).values(),
];

/** Null stands for no file. */
export const isSameContent = (a: OverlayFile['content'], b: OverlayFile['content']): boolean =>
  a === null || b === null ? a === b : Buffer.from(a).equals(Buffer.from(b));

/** The tree as it is once the overlay's files are written over it. */
export function withOverlay(tree: Tree, overlay: OverlayFile[]): Tree {
  if (overlay.length === 0) return tree;
  const laid = new Map(overlay.map(({ path, content }) => [path, content]));
  return {
    files: [...new Set([...tree.files, ...laid.keys()])].filter((path) => laid.get(path) !== null),
    async read(paths) {
      const contents = await tree.read(paths.filter((path) => !laid.has(path)));
      for (const path of paths) {
        const content = laid.get(path);
        if (content !== null && content !== undefined) contents.set(path, Buffer.from(content));
      }
      return contents;
    },
  };
}
