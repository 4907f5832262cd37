import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Repo } from '../types.ts';

/** The path for an index that lasts as long as one operation. */
export function scratchIndex(repo: Repo): { index: string } & Disposable {
  const index = join(repo.gitDir, `index-${randomUUID()}`);
  return { index, [Symbol.dispose]: () => rmSync(index, { force: true }) };
}
