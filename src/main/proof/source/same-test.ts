import type { SourceTest } from './types.ts';

/** Whether two tests have the same body and modifiers, or are both missing. Equal text spares them their fingerprints. */
export const isSameTest = (a: SourceTest | undefined, b: SourceTest | undefined): boolean =>
  a?.text === b?.text || (a !== undefined && b !== undefined && a.fingerprint === b.fingerprint);
