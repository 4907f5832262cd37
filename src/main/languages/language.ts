import type { registerDynamicLanguage, SgNode } from '@ast-grep/napi';
import type { ResultReader } from './results/reader.ts';
import type { Splice } from './syntax.ts';
import type { Tool } from './tool.ts';

/** All that Goalpost knows about one language. Each folder here exports one, and `registry.ts` lists them. */
export interface Language {
  name: string;
  /** One for each grammar, as JavaScript and TypeScript have their own. */
  syntaxes: Syntax[];
  /** Its test runners and linters. */
  tools: Tool[];
  /** How its runners are made to name their tests, where JUnit XML or TAP will not do. */
  results?: ResultReader;
}

export type Parse = (grammar: string, text: string) => SgNode;

export interface Syntax {
  /** ast-grep's name for it. */
  grammar: string;
  /** The grammar's package, unless ast-grep has it built in. */
  load?(): Promise<{ default: Parameters<typeof registerDynamicLanguage>[0][string] }>;
  files: RegExp;
  /** Tried on the `#!` line of a file whose name does not tell. */
  shebang?: RegExp;
  functions: FunctionSyntax;
  tests: TestSyntax;
  inlineTests?: InlineTests;
}

export interface FunctionSyntax {
  kinds: string[];
  /** Where the grammar gives a function no `name` field. */
  nameOf?(fn: SgNode): string;
  /**
   * Makes a function return its type's empty value at once. It must not throw, or a test that calls it and asserts nothing
   * would notice. The old body stays behind, so that imports are still used and types still inferred.
   */
  returnEarly(fn: SgNode, body: SgNode): Splice[];
  /** What else the file needs, once these functions are emptied, in order to compile. */
  afterEmptying?(text: string, functions: string[]): string;
  /** Whether a node is an inline test or holds nothing else, so that no function in it is the product's. */
  isTestCode?(node: SgNode): boolean;
  /** The kinds of call, where code runs while a file loads. */
  calls?: string[];
  /** Where a call has no `function` field: what it may run as the file loads, each as `name` or `Class.name`. */
  namesCalledBy?(call: SgNode): string[];
  /** The functions that run while a file loads without being called. */
  runsUncalled?: RegExp;
}

export interface DeclaredTest {
  title: string;
  /** All that makes up the test. Without it, this is a suite. */
  parts?: SgNode[];
  /** Decorators, attributes or `.skip`, as written. */
  modifiers: string;
}

export interface TestSyntax {
  /** Rewrites what the grammar cannot read, and keeps every offset. */
  prepare?(text: string): string;
  /** The kinds of node that may declare a test or a suite. */
  kinds: string[];
  declare(node: SgNode): DeclaredTest | undefined;
  findAssertions(test: SgNode): SgNode[];
  /** Tried on the modifiers of a test and of its suites. */
  skipModifier?: RegExp;
  /** Tried on a test's text, less its strings. */
  skipCall?: RegExp;
}

/** Tests that live in the product's own files. */
export interface InlineTests {
  /** Matches every text that holds some. */
  marks: RegExp;
  /** The tools that run them. */
  runners: string[];
  withTestsOf(codeFrom: string, testsFrom: string, parse: (text: string) => SgNode): string;
}
