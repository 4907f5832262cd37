import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeFiles } from './bench.ts';

/** A temporary folder with these files. Hold it with `using`. */
export function createFolder(files: Record<string, string> = {}) {
  const path = realpathSync.native(mkdtempSync(join(tmpdir(), 'goalpost-test-')));
  writeFiles(path, files);
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true, maxRetries: 3 }) };
}
