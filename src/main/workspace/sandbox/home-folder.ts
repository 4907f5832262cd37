import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { namesIn, statOf } from '../files.ts';
import { isUnder, outermost, realPaths } from './file-access.ts';
import type { HomeFiles } from './toolchains/settings.ts';

function link(target: string, place: string): void {
  const taken = statOf(place);
  if (!taken) {
    mkdirSync(dirname(place), { recursive: true });
    symlinkSync(target, place);
  } else if (taken.isDirectory()) {
    for (const name of namesIn(target)) link(join(target, name), join(place, name));
  }
}

/** A home folder for one command: these files, and links to those of the `open` paths that lie in the user's. */
export function createHomeFolder(home: string, files: HomeFiles, open: string[]): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode: 0o600 });
  }
  const usersHomes = [homedir(), ...realPaths([homedir()])];
  const places = open.flatMap((path) => {
    const usersHome = usersHomes.find((folder) => isUnder(folder, path));
    return usersHome ? [relative(usersHome, path)] : [];
  });
  // No link may be made through another.
  for (const place of outermost(places)) link(join(usersHomes.at(-1) ?? '', place), join(home, place));
}
