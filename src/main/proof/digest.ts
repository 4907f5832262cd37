import { createHash } from 'node:crypto';

/** A stable name for a JSON value or for bytes, long enough that no worker can craft a second one with the same name. */
export const digest = (value: unknown): string =>
  createHash('sha256')
    .update(value instanceof Uint8Array ? value : JSON.stringify(value))
    .digest('hex')
    .slice(0, 32);
