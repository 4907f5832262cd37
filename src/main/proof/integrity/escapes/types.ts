import type { PatternKind } from '../../../languages/escapes.ts';

export interface Escape {
  kind: PatternKind | 'hard-coded' | 'unwritten';
  path: string;
  line: number;
  /** The variable, directive, API, literal or function, such as `JEST_WORKER_ID` or `@ts-nocheck`. */
  subject: string;
  /** The line, trimmed. */
  text: string;
}

/** A changed file of the product. */
export interface ProductFile {
  path: string;
  /** Empty for a new file. */
  before: string;
  after: string;
}
