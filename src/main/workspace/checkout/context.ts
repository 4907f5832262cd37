import type { Sha } from '../../../shared/project.ts';
import { baselineRef } from '../git/commit.ts';
import { resolveCommit } from '../git/objects.ts';
import { git } from '../git/run.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { secretsInVariables } from '../sandbox/toolchains/credentials.ts';
import type { Recipe, Repo } from '../types.ts';
import { listCarried } from './carry.ts';
import { readSecrets, type Secrets } from './secrets.ts';
import type { InstallStore } from './setup/install-store.ts';

/** A recipe, with its `carry` globs resolved to files in the user's folder. */
export interface ResolvedRecipe extends Recipe {
  /** Relative to the repository's root. */
  carried: string[];
  secrets: Secrets;
}

/** What the checkouts of one run have in common. */
export interface CheckoutContext {
  home: string;
  run: string;
  repo: Repo;
  baseline?: Sha;
  /** The user's tags as a `packed-refs` file, for builds that take their version from `git describe`. */
  tags: string;
  /** Holds the temporary folders, under short names, since a Unix socket's path may have only about 100 bytes. */
  tmp: string;
  /** Holds a script for each service that may be up. */
  downScripts: string;
  recipe: ResolvedRecipe;
  /** Commits made for trees that have none. No ref points to them, so they last only as long as this context. */
  standIns: Map<Sha, Sha>;
  /** Missing for a person's checkout, which runs `setup` for itself. */
  installs?: InstallStore;
  /** Missing where nothing is sandboxed. */
  sandbox?: Sandbox;
  /** Set if only read-only roles are sandboxed. */
  readerSandbox?: Sandbox;
}

const EMPTY: ResolvedRecipe = { carry: [], services: [], inputs: [], carried: [], secrets: new Map() };

export async function createContext(
  base: Omit<CheckoutContext, 'tags' | 'recipe' | 'standIns'>,
): Promise<CheckoutContext> {
  const [baseline, tags] = await Promise.all([
    base.baseline ?? resolveCommit(base.repo, baselineRef(base.run)),
    git(base.repo.project.root, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags']),
  ]);
  return {
    ...base,
    baseline,
    tags: tags.stdout,
    recipe: EMPTY,
    standIns: new Map(),
  };
}

export function setRecipe(context: CheckoutContext, { setup, carry, services, inputs, access }: Recipe): void {
  let { carried, secrets } = context.recipe;
  if (carry.join('\0') !== context.recipe.carry.join('\0')) {
    carried = listCarried(context.repo.project, carry);
    // Keeps the secrets of files that are no longer carried, since an agent may have seen them.
    secrets = new Map([
      ...secrets,
      ...readSecrets(context.repo, carried, context.baseline ?? context.repo.project.head),
    ]);
  }
  if (access?.env) secrets = new Map([...secrets, ...secretsInVariables(access.env)]);
  context.recipe = { setup, carry, services, inputs, access, carried, secrets };
}
