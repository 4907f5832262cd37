import { rmSync } from 'node:fs';
import { join } from 'node:path';

export function sessionFiles(dir: string) {
  const raw = join(dir, 'raw');
  return {
    prompt: join(dir, 'prompt.md'),
    attachments: join(dir, 'files'),
    transcript: join(dir, 'transcript.jsonl'),
    outcome: join(dir, 'outcome.json'),
    /** Holds what is neither redacted nor bounded, and goes when the session ends. The wrapper knows these names. */
    raw,
    stdout: join(raw, 'stdout'),
    stderr: join(raw, 'stderr'),
    exit: join(raw, 'exit'),
    schema: join(raw, 'schema.json'),
    result: join(raw, 'result.json'),
  };
}

export type SessionFiles = ReturnType<typeof sessionFiles>;

export const removeRaw = ({ raw }: SessionFiles): void => rmSync(raw, { recursive: true, force: true });
