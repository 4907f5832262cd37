const PATH =
  /(?<![\p{L}\p{N}_/:.@~*\\-])(?:\.\/)?(?![.*]+\/)((?:[\p{L}\p{N}_.@*[\]-]+\/)+(?:[\p{L}\p{N}_.*[\]-]*\.[a-z]\w{0,7}|\*+|(?=[\s`),;]|$)))(?![\p{L}\p{N}_/])/gu;

/** The relative paths in a piece of prose. A folder, written `dir/`, comes back as `dir/**`. */
export const mentionedPaths = (text: string): string[] => [
  ...new Set([...text.matchAll(PATH)].map(([, path = '']) => (path.endsWith('/') ? `${path}**` : path))),
];
