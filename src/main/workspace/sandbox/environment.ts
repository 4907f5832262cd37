import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { homePaths } from '../../store/paths.ts';
import { statOf } from '../files.ts';
import { childEnvironment, type Environment, without } from '../process/environment.ts';
import type { CheckoutUse } from '../types.ts';

const CACHES = {
  XDG_CACHE_HOME: 'xdg',
  npm_config_cache: 'npm',
  pnpm_config_store_dir: 'pnpm',
  YARN_CACHE_FOLDER: 'yarn',
  YARN_GLOBAL_FOLDER: 'yarn-global',
  BUN_INSTALL_CACHE_DIR: 'bun',
  DENO_DIR: 'deno',
  PIP_CACHE_DIR: 'pip',
  UV_CACHE_DIR: 'uv',
  POETRY_CACHE_DIR: 'poetry',
  CARGO_HOME: 'cargo',
  GOPATH: 'go',
  GOMODCACHE: 'go/pkg/mod',
  GOCACHE: 'go-build',
  GRADLE_USER_HOME: 'gradle',
  NUGET_PACKAGES: 'nuget',
  COMPOSER_CACHE_DIR: 'composer',
};

/** What would let a process push, or ask the user's desktop to act for it. */
const PUSH_CREDENTIALS =
  /^(SSH_AUTH_SOCK|SSH_AGENT_PID|(SSH|GIT)_ASKPASS|GIT_SSH(_COMMAND)?|(GH|GITHUB)(_ENTERPRISE)?_TOKEN|GITLAB_TOKEN|CI_JOB_TOKEN|VSCODE_GIT_.*|DBUS_SESSION_BUS_ADDRESS)$/;

/** Workers and checkers share none, so that an agent can neither poison a check's cache nor find a hidden check in it. */
export const cacheFolder = (home: string, use: CheckoutUse): string => join(homePaths(home).caches, use);

export function createCacheFolder(home: string, use: CheckoutUse): void {
  const cargo = join(cacheFolder(home, use), CACHES.CARGO_HOME);
  mkdirSync(cargo, { recursive: true });
  // Cargo keeps its settings, mirrors among them, in the same folder as its cache.
  const settings = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'config.toml');
  if (existsSync(settings) && !statOf(join(cargo, 'config.toml'))) symlinkSync(settings, join(cargo, 'config.toml'));
}

/** The user's environment without the means to push, and with package caches that the sandbox may write. */
export function sandboxEnvironment(home: string, use: CheckoutUse): Environment {
  const env = without(childEnvironment(), PUSH_CREDENTIALS);
  // Playwright's browsers are installed once, not cached, and stay where they are.
  const browsers = join(env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'ms-playwright');
  if (existsSync(browsers)) env.PLAYWRIGHT_BROWSERS_PATH ??= browsers;
  for (const [name, folder] of Object.entries(CACHES)) env[name] = join(cacheFolder(home, use), folder);
  return env;
}
