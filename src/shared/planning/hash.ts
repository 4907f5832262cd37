import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Plan } from '../plan.ts';

/** JSON that does not depend on the order in which keys were written. */
const canonicalJson = (value: unknown): string =>
  JSON.stringify(value, (_, inner: unknown) =>
    inner && typeof inner === 'object' && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );

export const same = (a: unknown, b: unknown): boolean => canonicalJson(a) === canonicalJson(b);

export const hashPlan = (plan: Plan): string => bytesToHex(sha256(utf8ToBytes(canonicalJson(plan))));
