import type { SgNode } from '@ast-grep/napi';
import { cached } from '../../../../../shared/cached.ts';
import { fingerprint, isKind, isSameCode, namedChildren } from '../../../../languages/syntax.ts';
import type { SourceTest } from '../../../source/types.ts';

const IMPORT = /^(import|from|use|require(_relative|_once)?|#include)\b|^(const|let|var)\b[^=]*=\s*require\(/;
const DECLARATION =
  /^(function|lexical|variable|var|method|const|type|class|decorated)_(declaration|definition|item)$|^method$/;
const DECLARED_NAME = /\b(?:def|function|func(?:\s*\([^)]*\))?|fn|const|let|var|type|class|void)[\s*]+(\w+)/;
/** A constant, or RSpec's `let(:name)`. */
const BOUND_NAME = /^(?:(\w+)\s*=(?!=)|let\(:(\w+)\))/;
/** The runner uses these without the test naming them. */
const HOOK = /\b(set_?up\w*|tear_?down\w*|init|TestMain|autouse|pytestmark)\b|@Before/i;

/** A test in the file that holds it. */
export interface TestInFile {
  test: SourceTest;
  all: SourceTest[];
  /** The file is the product's, so what surrounds the test is no set-up. */
  isInline?: boolean;
}

/** The attributes or decorators above a test, which are not part of its node. */
export function decoratorsOf({ node }: Pick<SourceTest, 'node'>): SgNode[] {
  const above = node.prev();
  return above && isKind(above, /^(attribute_item|decorator)$/) ? [...decoratorsOf({ node: above }), above] : [];
}

const wordsOf = (node: SgNode): string[] => node.text().match(/\w+/g) ?? [];
const isImport = (step: SgNode) => IMPORT.test(step.text());

/** The name by which a step must be used to have any effect. Missing for one that may act by itself. */
function nameOf(step: SgNode): string | undefined {
  const text = step.text();
  if (HOOK.test(text) || /^(const|let|var|type)\s*[({[]/.test(text)) return undefined;
  return (isKind(step, DECLARATION) ? DECLARED_NAME : BOUND_NAME).exec(text)?.slice(1).find(Boolean);
}

/** The statements in a block that are not tests and hold none, for each block of a file that was asked about. */
const stepsIn = cached((all: SourceTest[]) => {
  const nodesOf = (test: SourceTest) => [test.node, ...decoratorsOf(test), ...test.node.ancestors()];
  const ids = new Set(all.flatMap(nodesOf).map((node) => node.id()));
  const known = new Map<number, SgNode[]>();
  return (block: SgNode) => {
    const steps = known.get(block.id()) ?? namedChildren(block).filter((step) => !ids.has(step.id()));
    known.set(block.id(), steps);
    return steps;
  };
});

/** The statements around a test that are not tests. */
const stepsAround = ({ test, all, isInline }: TestInFile): SgNode[] =>
  isInline ? [] : test.node.ancestors().flatMap(stepsIn(all));

/** The same, without the declarations that it never uses. */
function setUpOf(version: TestInFile): SgNode[] {
  const { test } = version;
  const steps = stepsAround(version);
  const byName = Map.groupBy(steps, (step) => (isImport(step) ? undefined : nameOf(step)));
  const used = new Set([test.node, ...decoratorsOf(test), ...(byName.get(undefined) ?? [])]);
  // A loop over a set also visits the entries that are added during the loop.
  for (const user of used) for (const step of wordsOf(user).flatMap((word) => byName.get(word) ?? [])) used.add(step);
  return steps.filter((step) => used.has(step));
}

export const dataAndHelpersOf = (version: TestInFile): SgNode[] => setUpOf(version).filter((step) => !isImport(step));

/** The declarations around a test that only other tests use. */
export function unusedBy(version: TestInFile): SgNode[] {
  const used = new Set(setUpOf(version).map((step) => step.id()));
  return stepsAround(version).filter((step) => !used.has(step.id()));
}

/** Whether the data, helpers and hooks that a test has in its file are as they were. */
export const keepsDataAndHelpers = (was: TestInFile, is: TestInFile): boolean =>
  fingerprint(dataAndHelpersOf(was)) === fingerprint(dataAndHelpersOf(is));

/** An import may gain names, and be joined by others. */
export function keepsImports(was: TestInFile, is: TestInFile): boolean {
  const pathsAndNames = (step: SgNode) => new Set(step.text().match(/[\w./@-]+/g));
  const imports = setUpOf(is).filter(isImport);
  const isKept = (step: SgNode) =>
    imports.some((other) => pathsAndNames(step).isSubsetOf(pathsAndNames(other))) ||
    imports.some((other) => isSameCode(step, other));
  return setUpOf(was).filter(isImport).every(isKept);
}
