/** Runners report a file that names no test under its path. A title that merely ends in a file's name has a space in it. */
export const isFileName = (title: string): boolean => /^((\/|[A-Z]:\\).*|\S*)\.([cm]?[jt]sx?|t)$/.test(title);
