import { Refusal } from '../../shared/refusal.ts';

/** For a file that tells Goalpost what to do, where a lost letter would change a command or be saved back. */
export function decodeUserFile(bytes: Uint8Array, path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
  } catch {
    throw new Refusal(`${path} is not UTF-8 text.`, 'Save it as plain text, with the encoding UTF-8.');
  }
}
