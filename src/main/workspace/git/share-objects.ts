import { randomUUID } from 'node:crypto';
import {
  constants,
  copyFileSync,
  type Dirent,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
} from 'node:fs';
import { join } from 'node:path';
import { namesIn } from '../files.ts';

const FOLDER = /^([0-9a-f]{2}|pack)$/;
const OBJECT = /^([0-9a-f]{38,}|pack-[0-9a-f]+\.(pack|idx))$/;

function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    // Another run was first, or git has packed the object meanwhile.
    if (existsSync(to) || !existsSync(from)) return;
    const draft = `${to}.${randomUUID()}`;
    copyFileSync(from, draft, constants.COPYFILE_FICLONE);
    renameSync(draft, to);
  }
}

/** Gives a store of git or LFS objects those of another, by hard links where it can, so that pruning one spares the other. */
export function shareObjects(from: string, to: string): void {
  const entries: Dirent[] = existsSync(from) ? readdirSync(from, { withFileTypes: true }) : [];
  const present = new Set(namesIn(to));
  if (entries.length > 0) mkdirSync(to, { recursive: true });
  // Backwards, so that a pack is there before its index.
  for (const entry of entries.reverse()) {
    const { name } = entry;
    if (entry.isDirectory() && FOLDER.test(name)) shareObjects(join(from, name), join(to, name));
    else if (OBJECT.test(name) && !present.has(name)) linkOrCopy(join(from, name), join(to, name));
  }
}
