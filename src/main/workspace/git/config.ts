import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fieldsOf, git } from './run.ts';

export type GitConfig = ReadonlyMap<string, string>;

/** The settings in force in one of the user's folders, with section and key in lower case. */
export async function readGitConfig(folder: string): Promise<GitConfig> {
  const entries = fieldsOf(await git(folder, ['config', '--list', '-z'], { hooks: true }));
  return new Map(
    entries.map((entry) => {
      const [key = '', ...value] = entry.split('\n');
      return [key, value.length > 0 ? value.join('\n') : 'true'];
    }),
  );
}

export const isOn = (config: GitConfig, key: string): boolean => /^(true|yes|on|1)$/i.test(config.get(key) ?? '');

/** A setting that names a file, as git reads it in the repository at `root`. */
export function pathIn(config: GitConfig, key: string, root: string): string | undefined {
  const path = config.get(key);
  return path ? resolve(root, path.replace(/^~(?=\/|$)/, homedir)) : undefined;
}

/** A section of a git configuration file. */
export const configSection = (name: string, values: Record<string, string | boolean | number>): string =>
  `[${name}]\n${Object.entries(values)
    .map(([key, value]) => `\t${key} = "${String(value).replace(/[\\"]/g, '\\$&')}"\n`)
    .join('')}`;
