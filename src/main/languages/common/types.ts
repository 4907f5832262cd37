/** A commit's files. Paths are relative to the repository's root, here and in every type below. */
export interface Tree {
  files: readonly string[];
  /** Spares a set of the files, where the tree has one. */
  has?(path: string): boolean;
  isLink?(path: string): boolean;
  /** Leaves out what does not exist. */
  read(paths: string[]): Promise<Map<string, Uint8Array>>;
}

/** A program that a command comes down to, with wrappers such as `npx` and `env` taken off. */
export interface Leaf {
  argv: string[];
  cwd: string;
  /** Variables that the command line sets for it. */
  sets: string[];
  /** Its output goes to a pipe, a file or a substitution, so something may depend on how it looks. */
  captured: boolean;
  /** The package scripts, make targets and the like that lead to it, outermost first. A shell script has no name. */
  via: { file: string; name: string }[];
}

/** Shell text that a command hands on, such as a package script or a make recipe. */
export interface Handoff {
  text: string;
  cwd: string;
  /** The recipes that lead to it from the command. */
  via?: Leaf['via'];
  /** The shell script that holds it. */
  script?: string;
  args?: string[];
  sets?: string[];
}

export interface Sources extends Tree {
  has(path: string): boolean;
  text(path: string): Promise<string | undefined>;
}

/** Undefined where the command is not this expander's to follow. */
export type Expander = (argv: string[], cwd: string, sources: Sources) => Promise<Handoff[] | undefined>;
