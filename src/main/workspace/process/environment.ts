import { delimiter, join, resolve, sep } from 'node:path';
import { AGENT_KEYS } from '../../../shared/agents/registry.ts';
import { packageRoot } from '../../store/paths.ts';

export type Environment = Record<string, string>;

// Variables that starting Goalpost added. npm's settings for reaching a registry are not among them: those are the
// user's own.
const OWN_ADDITIONS =
  /^(npm_(?!config_(registry|proxy|https_proxy|noproxy|cafile)$).*|INIT_CWD|ELECTRON_RUN_AS_NODE|CHROME_DESKTOP|NODE_TEST_CONTEXT|NODE_CHANNEL_.*|VITEST.*|GOALPOST_(HOME|ONLY_TESTS))$/;
const VITEST_ADDITIONS = /^(NODE_ENV|NODE_PATH|TEST|MODE|DEV|PROD|SSR|BASE_URL)$/;
// Git sets these for a hook or an alias, and they would aim a child's git at the user's repository.
const REPOSITORY_POINTERS =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|SHALLOW_FILE|GRAFT_FILE|CONFIG|CONFIG_PARAMETERS|\w+_PATHSPECS)$/;

export const without = (env: Environment, names: RegExp): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !names.test(name)));

export const withoutNamed = (env: Environment, names: string[]): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));

export const withoutAgentKeys = (env: Environment): Environment => withoutNamed(env, AGENT_KEYS);

const ownRoot = packageRoot();

/** npm puts the `node_modules/.bin` of the package and of each folder above it on the path. */
function isOwnBin(folder: string): boolean {
  const [owner, rest] = resolve(folder).split(/(?<=[\\/])(?=node_modules[\\/]\.bin$)/);
  if (rest === undefined) return folder.endsWith(join('run-script', 'lib', 'node-gyp-bin'));
  return owner === ownRoot + sep || ('npm_execpath' in process.env && (ownRoot + sep).startsWith(owner ?? ''));
}

/** The user's environment, less what starting Goalpost added to it. */
export function childEnvironment(): Environment {
  const env: Environment = {};
  const underVitest = 'VITEST' in process.env;
  for (const [name, value = ''] of Object.entries(process.env)) {
    if (OWN_ADDITIONS.test(name) || REPOSITORY_POINTERS.test(name)) continue;
    if (underVitest && VITEST_ADDITIONS.test(name)) continue;
    // Windows spells it `Path`.
    if (name.toUpperCase() !== 'PATH') env[name] = value;
    else
      env.PATH = value
        .split(delimiter)
        .filter((folder) => !isOwnBin(folder))
        .join(delimiter);
  }
  return env;
}
