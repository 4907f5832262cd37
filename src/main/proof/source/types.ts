import type { SgNode } from '@ast-grep/napi';

export interface SourceTest {
  /** Suites or classes first, joined by " > ". */
  name: string;
  /** Its body and its modifiers, as they are written. */
  text: string;
  /** Of the same; blind to layout, comments, quotes and trailing commas. Slow at the first reading. */
  readonly fingerprint: string;
  skipped: boolean;
  /** The call, function or method that declares it. */
  node: SgNode;
  /** In order. Each is a whole assertion, as `expect(a).toBe(b)` is. Slow at the first reading. */
  readonly assertionNodes: SgNode[];
  /** The functions within its reach that assert and are no tests, by name. Found on demand, since few comparisons need them. */
  helpers(): Map<string, Asserting>;
}

export type Asserting = Pick<SourceTest, 'node' | 'assertionNodes'>;

export type Emptied =
  { outcome: 'emptied'; text: string; functions: string[] } | { outcome: 'nothing-to-empty' | 'unknown-language' };

export interface Leftover {
  kind: 'debug-output' | 'todo';
  path: string;
  line: number;
  text: string;
}
