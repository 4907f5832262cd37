import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import which from 'which';
import { createMemory } from '../../../../shared/cached.ts';
import type { Sha } from '../../../../shared/project.ts';
import { shortDigest } from '../../../text/digest.ts';
import { readFiles, treeOf } from '../../git/objects.ts';
import { childEnvironment } from '../../process/environment.ts';
import { inputPaths } from '../carry.ts';
import type { CheckoutContext, ResolvedRecipe } from '../context.ts';
import { type Layout, layoutOf } from '../files/layout.ts';
import type { CheckoutFolder } from '../folder.ts';

/** What a folder must be given besides the files of a tree. */
export interface SetupPlan {
  recipe: ResolvedRecipe;
  treeish: Sha;
  tree: Sha;
  layout: Layout;
  /** Equal for any two installs that would have the same result. */
  key: string;
  /** All of `setup`, or the package manager's call that it begins with. */
  install?: string;
  /** What follows that call, which may be nothing. Missing where the install cannot be told from the rest. */
  build?: string;
  /** The carried files that the tree lacks. */
  carried: string[];
  inputs: string[];
}

const LEADING_INSTALL =
  /^((?:npm (?:ci|i|install)|(?:pnpm|bun) (?:i|install)|yarn(?: install)?)(?: +--?[\w=-]+)*)(?: *&& *((?:(?!\|\|)[^;\n])+))?$/;
const INSTALL_SCRIPT = /"(?:(?:pre|post)?install|prepare)"\s*:\s*"((?:[^"\\]|\\.)*)"/g;
const RUNTIMES = ['node', 'python3', 'ruby', 'php'];

const wordsOf = (command: string) =>
  command
    .replace(/\bmake\b/, 'Makefile')
    .replace(/\bjust\b/, 'justfile')
    .split(/[\s;&|()<>'"=\\]+/);

function versionOf(file: string | null): string {
  const stats = file ? statSync(file, { throwIfNoEntry: false }) : undefined;
  return `${stats?.size} ${stats?.mtimeMs}`;
}

const surroundings = createMemory<string[], string, string>();

/** What an install depends on outside the tree, and what may differ in a later run: carried files and programs. */
function surroundingsOf({ repo, sandbox }: CheckoutContext, { carried, setup = '' }: ResolvedRecipe): string {
  const find = (program: string) => which.sync(program, { nothrow: true, path: childEnvironment().PATH });
  return surroundings(carried, setup, () =>
    shortDigest([
      Boolean(sandbox),
      carried.map((path) => [path, versionOf(join(repo.project.root, path))]),
      setup && [...RUNTIMES, ...(setup.match(/^[\w.-]+/) ?? [])].map(find).map((file) => [file, versionOf(file)]),
    ]),
  );
}

/** The project's own commands that its package manager runs as part of an install. */
async function installScriptsOf({ repo }: CheckoutContext, tree: Sha): Promise<string[]> {
  const [manifest = ''] = (await readFiles(repo, tree, [posix.join(repo.project.subfolder, 'package.json')])).values();
  return [...manifest.toString().matchAll(INSTALL_SCRIPT)].map(([, script = '']) => script);
}

export async function planSetup(context: CheckoutContext, folder: CheckoutFolder, treeish: Sha): Promise<SetupPlan> {
  const { repo } = context;
  const recipe =
    folder.use === 'reader' ? { ...context.recipe, setup: undefined, carried: [], services: [] } : context.recipe;
  const { setup } = recipe;
  const tree = await treeOf(repo, treeish);
  const layout = await layoutOf(repo, tree);
  const scripts = setup ? await installScriptsOf(context, tree) : [];
  const named = [setup ?? '', ...scripts].flatMap(wordsOf).map((word) => posix.join(repo.project.subfolder, word));
  const sources = setup && [...layout.manifests, ...named].map((path) => [path, layout.files.get(path)?.sha]);

  // A script of the project's own may be what fills a service's database.
  const isWhole = recipe.services.length > 0 && scripts.some((script) => !/^husky\b/.test(script));
  const [, install, build = ''] = (!isWhole && LEADING_INSTALL.exec(setup?.trim() ?? '')) || [];
  return {
    ...{ recipe, treeish, tree, layout },
    key: shortDigest([
      setup,
      sources,
      recipe.inputs,
      recipe.services,
      recipe.access,
      surroundingsOf(context, recipe),
      folder.audited,
    ]),
    ...(install ? { install, build } : { install: setup }),
    carried: recipe.carried.filter((path) => !layout.files.has(path)),
    inputs: inputPaths(repo.project, recipe.inputs),
  };
}
