import { hash } from 'node:crypto';

/** A short, stable name for a JSON value. */
export const digest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 12);
