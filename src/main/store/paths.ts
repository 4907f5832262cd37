import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';

/** The data folder. */
export const goalpostHome = (): string =>
  resolve(process.env.GOALPOST_HOME || envPaths('goalpost', { suffix: '' }).data);

export const homePaths = (home: string) => ({
  config: join(home, 'config.yaml'),
  /** A folder of its own, so that the sandbox can hide the database with its journal. */
  database: join(home, 'db'),
  prompts: join(home, 'prompts'),
  projects: join(home, 'projects'),
  runs: join(home, 'runs'),
  caches: join(home, 'caches'),
});

export function runPaths(home: string, run: string) {
  const root = join(homePaths(home).runs, run);
  return {
    root,
    lock: join(root, 'owner.lock'),
    checkouts: join(root, 'c'),
    artifacts: join(root, 'artifacts'),
    notes: join(root, 'notes'),
    sessions: join(root, 'sessions'),
    session: (id: number) => join(root, 'sessions', String(id)),
  };
}

/** The source and the build lie at different depths. */
export function packageRoot(from = import.meta.dirname): string {
  return existsSync(join(from, 'package.json')) ? from : packageRoot(dirname(from));
}

/** Other programs cannot read the packaged app's archive, so its resources lie beside it. */
export const resourcePath = (...parts: string[]): string =>
  join(packageRoot().replace(/app\.asar$/, 'app.asar.unpacked'), 'resources', ...parts);
