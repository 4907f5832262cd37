import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { discardFolder } from '../../../src/main/workspace/files.ts';
import { createFolder } from '../../support/folder.ts';

/** A folder that lasts for one test. An object is written as JSON. */
export function folderWith(files: Record<string, string | Uint8Array | object>): string {
  const folder = createFolder().path;
  onTestFinished(() => discardFolder(folder));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, path), isRaw ? content : JSON.stringify(content));
  }
  return folder;
}

export const asOnWindows = (text: string): string => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
