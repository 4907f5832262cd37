import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { discardFolder } from '../../src/main/workspace/files.ts';

export function writeFiles(root: string, files: Record<string, string>): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** A temporary folder with these files, by its real path. Hold it with `using`. */
export function createFolder(files: Record<string, string> = {}) {
  const path = realpathSync.native(mkdtempSync(join(tmpdir(), 'goalpost-test-')));
  writeFiles(path, files);
  return { path, [Symbol.dispose]: () => discardFolder(path) };
}
