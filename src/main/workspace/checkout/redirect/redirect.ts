import { existsSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import which from 'which';
import { createMemory } from '../../../../shared/cached.ts';
import { Refusal } from '../../../../shared/refusal.ts';
import { packageRoot } from '../../../store/paths.ts';
import { shortDigest } from '../../../text/digest.ts';
import { isInside, statOf } from '../../files.ts';
import { fieldsOf, gitSync } from '../../git/run.ts';
import { childEnvironment, type Environment } from '../../process/environment.ts';
import type { CheckoutContext } from '../context.ts';
import { rootOf } from '../files/fill.ts';
import type { CheckoutFolder } from '../folder.ts';
import { inspectPython, layPython, type Python } from './python.ts';
import { findLinksIntoProject, redirectSearchPath, SEARCH_PATHS } from './search-paths.ts';
import { codeAt, redirectText, replacePaths } from './user-folder.ts';

const known = createMemory<CheckoutContext | CheckoutFolder, string, unknown>();

/** Looking at the user's machine takes time, so it is done once for a run, or for a checkout's folder. */
const once = <Value>(owner: CheckoutContext | CheckoutFolder, key: string, find: () => Value) =>
  known(owner, key, find) as Value;

/** The folder for a checkout's replacements of the parts of the user's environment that point into their project. */
export const redirectFolder = ({ dir }: CheckoutFolder): string => join(dir, 'env');

const tracked = (context: CheckoutContext, pathspec: string): string[] =>
  once(context, `tracked ${pathspec}`, () =>
    fieldsOf(gitSync(context.repo.project.root, ['ls-files', '-z', '--', pathspec])),
  );

function pythonOf(context: CheckoutContext, program: string): Python | undefined {
  return once(context, `python ${program}`, () => {
    const env = childEnvironment();
    const path = which.sync(program, { path: env.PATH, nothrow: true });
    const sources = path ? tracked(context, '*.py') : [];
    return path && sources.length > 0 ? inspectPython(path, context.repo.project.root, env, sources) : undefined;
  });
}

/**
 * The Pythons on the user's PATH for which each checkout gets a virtual environment of its own, where `setup` then
 * installs.
 */
const layeredPythons = (context: CheckoutContext): Python[] =>
  ['python', 'python3'].flatMap((name) => pythonOf(context, name) ?? []);

function layerOf(context: CheckoutContext, folder: CheckoutFolder, python: Python): string {
  const layer = join(redirectFolder(folder), `py-${shortDigest(python.prefix)}`);
  // An existing one is kept, since it has what `setup` installed before the run was resumed.
  if (!existsSync(join(layer, 'pyvenv.cfg'))) layPython(python, context.repo.project.root, rootOf(folder.dir), layer);
  return layer;
}

/**
 * A check must run the commit's code, so anything in the environment that points into the user's folder is pointed at
 * the checkout.
 */
export function redirectEnvironment(context: CheckoutContext, folder: CheckoutFolder, given: Environment): Environment {
  const [{ root }, checkout] = [context.repo.project, rootOf(folder.dir)];
  const redirect = (name: string, value: string): string => {
    if (SEARCH_PATHS.includes(name)) {
      const waysBack = once(context, `${name}=${value}`, () => findLinksIntoProject(root, name, value));
      return redirectSearchPath(root, checkout, join(redirectFolder(folder), name), { name, value, waysBack });
    }
    // No checkout has a file that git does not track, such as a key.
    const place = codeAt(root, value);
    const isLoose = place && statOf(value)?.isFile() && tracked(context, `:(literal)${place}`).length === 0;
    return isLoose ? value : redirectText(value, root, checkout);
  };
  const env = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [name, once(folder, `${name}=${value}`, () => redirect(name, value))]),
  );

  const pythons = layeredPythons(context);
  const layers = [...new Set(pythons.map((python) => layerOf(context, folder, python)))];
  if (!layers[0]) return env;
  const PATH = [...layers.map((layer) => join(layer, 'bin')), env.PATH].join(delimiter);
  return { ...env, PATH, ...(env.VIRTUAL_ENV && { VIRTUAL_ENV: layers[0] }) };
}

/** Makes a command that names a virtual environment's program use the checkout's layer. Refuses one that names the user's code. */
export function redirectCommand(context: CheckoutContext, folder: CheckoutFolder, command: string): string {
  const { root } = context.repo.project;
  return replacePaths(command, root, (path) => {
    const [, prefix = '', program = ''] = /^(.+)(\/bin\/[^/]+)$/.exec(path) ?? [];
    const python = prefix && existsSync(join(prefix, 'pyvenv.cfg')) && pythonOf(context, join(prefix, 'bin', 'python'));
    if (python) {
      // A short path with no special characters, since the command may or may not have quotes around it.
      const short = join(folder.tmp, `py-${shortDigest(prefix)}`);
      if (!statOf(short)) symlinkSync(layerOf(context, folder, python), short);
      return short + program;
    }
    // A sandbox hides the user's folder, and Goalpost's own programs may lie in it.
    if (context.sandbox || !existsSync(path) || isInside(packageRoot(), path)) return undefined;
    const place = codeAt(root, path);
    if (place === undefined || tracked(context, `:(literal)${place || '.'}`).length === 0) return undefined;
    throw new Refusal(
      `A command of the plan names ${path}, which is your own folder's code and not the commit's.`,
      'Commands start in a checkout of the project. Give the path relative to that.',
    );
  });
}
