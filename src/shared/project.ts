import { z } from 'zod';

export const shaSchema = z.string().regex(/^[0-9a-f]{40,64}$/);
export type Sha = string;

/** The user's folder and its repository, as they stood when a run began. */
export interface Project {
  /** Real paths. */
  folder: string;
  root: string;
  /** The folder's place in the repository, with forward slashes and none at the end; empty at the root. */
  subfolder: string;
  gitCommonDir: string;
  /** Missing in a repository with no commits. */
  head?: Sha;
  /** Missing on a detached head. */
  branch?: string;
  uncommitted: string[];
  identity: { name: string; email: string };
  /** What the approval should tell about this repository: hooks that will not run, signing, submodules and so on. */
  notices: string[];
}

/** One task's work: `commit` has `base` as its only parent. */
export interface Change {
  base: Sha;
  commit: Sha;
}

/** What a run has to deliver. */
export interface BranchResult {
  run: string;
  branch: string;
  head: Sha;
  /** The commit that holds the user's uncommitted files, where the work began from those. */
  recorded?: Sha;
}
