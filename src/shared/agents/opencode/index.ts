import {
  type AcpSession,
  type AcpStart,
  type AgentDefinition,
  ANSWER_SERVER,
  type Login,
  modelFlag,
  SIGNED_OUT,
  type UserSettings,
} from '../definition.ts';
import { cataloguePath, PROVIDERS, providerOf } from './providers.ts';
import {
  cachePath,
  LOGIN_FILE,
  loginPath,
  recentModels,
  storedLogins,
  userConfig,
  withRenewedTokens,
} from './settings.ts';

/** Those that the user has set up, and those for which there is only a key. */
const knownProviders = (user: UserSettings) => ({
  chosen: Object.keys({ ...storedLogins(user), ...userConfig(user).provider }),
  keyed: Object.keys(PROVIDERS).filter((name) => PROVIDERS[name]?.keys.some((key) => user.env[key])),
});

/** The model that OpenCode would take by itself, where the user has chosen one. */
function usualModel(user: UserSettings): string | undefined {
  const usable = Object.values(knownProviders(user)).flat();
  const recent = recentModels(user).find(({ providerID }) => usable.includes(providerID));
  return userConfig(user).model ?? (recent && `${recent.providerID}/${recent.modelID}`);
}

/**
 * The model's provider or, with no model, every provider that the user has set up. One that has only an API key counts
 * only if there is no other.
 */
function providersOf(user: UserSettings, model = usualModel(user)): string[] {
  if (model) return model.split('/', 1);
  const { chosen, keyed } = knownProviders(user);
  return chosen.length > 0 ? chosen : keyed;
}

function findLogin(user: UserSettings): Login {
  const providers = providersOf(user);
  if (providers.length === 0) return SIGNED_OUT;
  const logins = storedLogins(user);
  const billing = providers.every((name) => logins[name]?.type === 'oauth') ? 'subscription' : 'api-key';
  return { signedIn: true, billing, account: `your account with ${providers.join(' or ')}` };
}

function start(user: UserSettings, { model: given, mayWrite }: AcpSession): AcpStart {
  const config = userConfig(user);
  const model = given ?? usualModel(user);
  const providers = providersOf(user, model);
  const ofProviders = <Value>(all: Record<string, Value>) =>
    Object.fromEntries(Object.entries(all).filter(([name]) => providers.includes(name)));
  const [logins, provider] = [ofProviders(storedLogins(user)), ofProviders(config.provider)];
  const reached = providers.map((name) => ({ name, ...providerOf(user, name, provider[name]) }));
  const referenced = (kind: string) => JSON.stringify(provider).match(new RegExp(`(?<=\\{${kind}:)[^}]+`, 'g')) ?? [];
  const tools = ['read', 'glob', 'grep', 'list', 'external_directory', `${ANSWER_SERVER}_*`];
  const allowed = [...tools, ...(mayWrite ? ['edit', 'bash', 'todowrite'] : [])];
  const permission = { '*': 'deny', ...Object.fromEntries(allowed.map((tool) => [tool, 'allow'])) };
  const settings = { model, provider, permission, share: 'disabled', snapshot: false, lsp: false, formatter: false };
  const turnedOff = ['AUTOUPDATE', 'MODELS_FETCH', 'PROJECT_CONFIG', 'CLAUDE_CODE', 'EXTERNAL_SKILLS', 'LSP_DOWNLOAD'];
  return {
    args: ['acp', '--pure', '--print-logs', '--log-level=ERROR'],
    env: {
      ...Object.fromEntries(turnedOff.map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        ...settings,
        // With no model named, it would prefer a free one of its maker's.
        enabled_providers: providers,
        // A session's title would cost a request.
        agent: { title: { disable: true } },
      }),
      OPENCODE_MODELS_PATH: cataloguePath(user),
    },
    // Not in OPENCODE_AUTH_CONTENT: after a renewal it would read the spent token from there again.
    homeFiles: { [LOGIN_FILE]: logins },
    // It searches with ripgrep, which it downloads to there, and could not in the sandbox.
    programs: cachePath(user, 'bin'),
    access: {
      hosts: reached.flatMap(({ hosts }) => hosts),
      env: [...reached.flatMap(({ name, keys }) => (logins[name] ? [] : keys)), ...referenced('env')],
      paths: [cataloguePath(user), ...referenced('file').filter((path) => /^~?\//.test(path))],
    },
    secrets: JSON.stringify([logins, provider]).match(/(?<="(key|apiKey|token|access|refresh)":")[^"]+/g) ?? [],
  };
}

export const opencode = {
  title: 'OpenCode',
  install: 'npm install -g opencode-ai',
  login: 'opencode auth login',
  keys: ['OPENCODE_API_KEY', 'OPENCODE_AUTH_CONTENT', 'OPENCODE_CONFIG_CONTENT'],
  billedKeys: [],
  loginFiles: ['.local/share/opencode', '.config/opencode'],
  models: {},
  takeOver: modelFlag,
  acp: {
    findLogin,
    start,
    obeys: ['.opencode', 'opencode.json', 'opencode.jsonc', 'AGENTS.md', 'CONTEXT.md'],
    renewal: { usersFile: loginPath, sessionsFile: LOGIN_FILE, merge: withRenewedTokens },
    countsLastRequestOnly: true,
    retryNotice: /stream error(?:.* error\.error="((?:\\.|[^"\\])+)")?/,
  },
} satisfies AgentDefinition;
