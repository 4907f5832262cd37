import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { PROGRAMS } from '../../shared/programs.ts';
import { digest } from '../text/digest.ts';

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
  /** The files of the chat plugin, and what its hook remembers of each chat. */
  plugin: join(home, 'plugin'),
  chats: join(home, 'chats'),
  /** Electron's own files, and the window's position. */
  desktop: join(home, 'desktop'),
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

export const resourcePath = (...parts: string[]): string => join(packageRoot(), 'resources', ...parts);

const IS_SOURCE = import.meta.filename.endsWith('.ts');

export const programPath = (name: keyof typeof PROGRAMS): string =>
  join(packageRoot(), IS_SOURCE ? PROGRAMS[name] : `out/main/${name}.js`);

/** A file under `src/` that is not bundled. The build copies it, by a list in `electron.vite.config.ts`. */
export const assetPath = (...parts: string[]): string =>
  join(packageRoot(), IS_SOURCE ? 'src' : 'out/main/assets', ...parts);

/** Ids are the user's text, so only a safe part of one goes into a file name. */
export function fileNameOf(task: string): string {
  if (/^[A-Z0-9][A-Z0-9_-]{0,39}$/.test(task) && /\d/.test(task) && !/^(COM|LPT)\d$/.test(task)) return task;
  return `${task.replace(/[^\w-]+/g, '_').slice(0, 32)}-${digest(Buffer.from(task)).slice(0, 6)}`;
}
