import { randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ProofContext } from '../types.ts';

/** Keeps a file as evidence under a name of its own, and gives that name, which is relative to the artifacts folder. */
export function keepArtifact({ artifacts }: ProofContext, name: string, content: Uint8Array): string {
  const file = `${randomUUID().slice(0, 13)}-${name.replace(/[^\w.-]+/g, '_').slice(-80)}`;
  mkdirSync(artifacts, { recursive: true });
  writeFileSync(join(artifacts, file), content);
  return file;
}
