import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import type { PlanInput } from '../../shared/plan.ts';
import { Refusal } from '../../shared/refusal.ts';
import { SIZE_LIMITS } from '../../shared/size-limits.ts';
import { decodeText } from '../text/read-text.ts';
import { decodeUserFile } from '../text/user-file.ts';

/** Reads a file that the user named, and refuses with the cause where that cannot be done. */
export function readNamedFile(path: string, what: string): Buffer {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Refusal(`${path}: there is no such ${what}.`);
  if (stats.isDirectory()) throw new Refusal(`${path} is a folder, but the ${what} must be a file.`);
  if (stats.size > SIZE_LIMITS.planBytes) {
    throw new Refusal(`${path} is too large: the limit is ${SIZE_LIMITS.planBytes / 2 ** 20} MB.`);
  }
  return readFileSync(path);
}

export const readNamedText = (path: string, what: string): string => decodeUserFile(readNamedFile(path, what), path);

/** Puts a file's content into the plan, so that the plan's hash covers it. */
export const readInput = (path: string, file: string): PlanInput => inputOf(path, readNamedFile(file, 'input'));

export function inputOf(path: string, bytes: Buffer): PlanInput {
  return isUtf8(bytes) && !bytes.includes(0)
    ? { path, text: decodeText(bytes).replaceAll('\r\n', '\n') }
    : { path, base64: bytes.toString('base64') };
}
