import type { Environment } from '../../process/environment.ts';
import { placeholdersFor, registryVariables } from '../environment.ts';
import { serversIn } from '../network/hosts.ts';
import type { Declared } from '../network/registries.ts';
import { credentialVariables } from './caches.ts';
import { isToken, tokensIn } from './credentials.ts';
import { type HomeFiles, netrcFor, readSettings, serversOf } from './settings.ts';

/** How package managers find their registries. */
interface Configuration {
  files: HomeFiles;
  env: Environment;
}

export interface Registries {
  servers: string[];
  proxy?: string;
  /** The files of the authorities that they trust. */
  certificates: string[];
  /** With the means to log in. */
  forSetup: Configuration;
  forOthers: Configuration;
  tokens: string[];
}

const NAMES_A_REGISTRY =
  /^(npm_config_(.*:)?registry|(YARN|BUN_CONFIG|COREPACK)_\w*REGISTRY\w*|(PIP|UV|CARGO_REGISTRIES)_\w*INDEX\w*|GOPROXY|BUNDLE_MIRROR__\w+)$/i;

const CERTIFICATES = /(?<=^\s*(cafile|cainfo|cert|(https)?CaFilePath|:ssl_ca_cert)["' =:]+)\/[^"'\n]+/gim;

/** What the user's settings and variables, and the baseline's files, say of registries. */
export function readRegistries(user: Environment, declared: Declared): Registries {
  const settings = readSettings(user);
  const text = [declared.settings, ...Object.values(settings.whole)].join('\n');
  const inVariables = Object.entries(user).flatMap(([name, value]) => (NAMES_A_REGISTRY.test(name) ? value : []));
  const servers = [...new Set([...declared.servers, ...serversOf(settings), ...serversIn(inVariables.join('\n'))])];
  const files = { ...settings.whole, ...netrcFor(servers) };
  const env = { ...credentialVariables(files), ...registryVariables(user, text) };
  const placeholders = placeholdersFor(user, text);
  const lines = [...Object.values(files), ...Object.entries(env).map(([name, value]) => `${name}=${value}`)];
  // A variable that settings ask for may as well hold a folder or an address.
  const asked = Object.keys(placeholders).flatMap((name) => user[name]?.match(/^[\w+=.-][\w+/=.-]*$/) ?? []);
  return {
    servers,
    proxy: settings.proxy,
    certificates: Object.values(settings.cleaned).join('\n').match(CERTIFICATES) ?? [],
    forSetup: { files, env },
    forOthers: { files: settings.cleaned, env: placeholders },
    tokens: [...new Set([...tokensIn(lines.join('\n')), ...asked.filter(isToken)])],
  };
}
