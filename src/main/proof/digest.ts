import { createHash } from 'node:crypto';

/** A short, stable name for a JSON value, or for bytes. */
export const digest = (value: unknown): string =>
  createHash('sha256')
    .update(value instanceof Uint8Array ? value : JSON.stringify(value))
    .digest('hex')
    .slice(0, 32);
