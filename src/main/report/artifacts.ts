import { readFile, realpath } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { Refusal } from '../../shared/refusal.ts';
import { runPaths } from '../store/paths.ts';
import { isInside } from '../workspace/files.ts';

const IMAGE_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.svg', 'image/svg+xml'],
]);

/** An image among a run's artifacts, as a data URL. Neither `..` nor a link leads out of their folder. */
export async function readImage(home: string, run: string, file: string): Promise<string> {
  const folder = runPaths(home, run).artifacts;
  const [root, path] = await Promise.all([realpath(folder), realpath(join(folder, file))]).catch(() => []);
  const type = IMAGE_TYPES.get(extname(file).toLowerCase());
  if (!type || !root || !path || !isInside(root, path)) throw new Refusal(`This run has no image "${file}".`);
  return `data:${type};base64,${await readFile(path, 'base64')}`;
}
