import type { SgNode } from '@ast-grep/napi';
import { fieldText, isKind, withoutStrings } from '../../../languages/syntax.ts';

const LEAVES = /^(return\b|exit 0\b|(continue|break|next);?$)/;
/** In shell, a return with another status than 0 is a failure. */
const MAY_LEAVE = /\breturn\b(?! [1-9])|(^|[{;:)]|\bthen)\s*(continue|break|next)\b(?!\s*[=.(])/m;

/** From the innermost, without `scope` itself. */
export function ancestorsWithin(node: SgNode, scope: SgNode): SgNode[] {
  const ancestors = node.ancestors();
  const end = ancestors.findIndex((ancestor) => ancestor.id() === scope.id());
  return ancestors.slice(0, Math.max(0, end));
}

const holds = (outer: SgNode | null, inner: SgNode): boolean =>
  outer !== null &&
  outer.range().start.index <= inner.range().start.index &&
  outer.range().end.index >= inner.range().end.index;

export const isConditional = (node: SgNode) => isKind(node, /^(if|unless)(_statement|_expression|_modifier)?$/);

const HOLDS_STEPS = /block|^(body_statement|statement_list|compound_statement|program|module|then|begin)$/;

export const statementOf = (node: SgNode): SgNode =>
  [node, ...node.ancestors()].find((outer) => isKind(outer.parent(), HOLDS_STEPS)) ?? node;

export function stepBefore(step: SgNode): SgNode | undefined {
  const above = step.prev() ?? undefined;
  return above && (!above.isNamed() || isKind(above, /comment/)) ? stepBefore(above) : above;
}

/** The conditions on which a node runs, from the innermost. */
export const conditionsOf = (node: SgNode, scope: SgNode): string[] =>
  ancestorsWithin(node, scope)
    .filter((outer) => isConditional(outer) && !holds(outer.field('condition'), node))
    .map((outer) => fieldText(outer, 'condition'));

const catchesError = (node: SgNode) =>
  isKind(node, /^(catch_clause|except_clause|rescue)$/) ||
  (isKind(node, /^arguments$/) && fieldText(node.prev(), 'property') === 'catch');
const FAILS_WITHOUT_ERROR = /\b(throw|raise|fail|plan|done|assertions|hasAssertions)\b/;

/** Whether an assertion runs only if there is an error, and nothing else in its test notices that there was none. */
export function needsAnError(assertion: SgNode, scope: SgNode, all: SgNode[]): boolean {
  const handler = ancestorsWithin(assertion, scope).find(catchesError);
  if (!handler || FAILS_WITHOUT_ERROR.test(withoutStrings(scope.text()))) return false;
  const start = (handler.parent() ?? handler).range().start.index;
  return all.every((other) => holds(handler, other) || other.range().start.index < start);
}

function swallowsFailure(outer: SgNode, assertion: SgNode): boolean {
  if (isKind(outer, /^(try_statement|begin|body_statement)$/))
    return outer.children().some((part) => isKind(part, /catch|except|rescue/) && !holds(part, assertion));
  if (isKind(outer, /^with_statement$/)) return /^with\b.*\b(suppress|raises\(AssertionError)/.test(outer.text());
  return isKind(outer, /^list$/) && /\|\|\s*(true|:|echo\b[^;]*)$/.test(outer.text());
}

/** A test may return early once it has asserted why, as a table's row that expects an error does. */
function leavesUnchecked(step: SgNode, assertions: SgNode[]): boolean {
  const code = step.isNamed() ? withoutStrings(step.text()) : '';
  if (isKind(step, /^list$/)) return /(&&|\|\|)\s*(return|exit) 0$/.test(code);
  if (!(isConditional(step) ? MAY_LEAVE : LEAVES).test(code)) return false;

  const condition = step.field('condition');
  // In shell a condition reads like an assertion.
  const asserts = (node: SgNode) => assertions.some((other) => holds(node, other) && !holds(condition, other));
  const previous = stepBefore(step);
  const reason = condition?.text().replace(/^\((.*)\)$/s, '$1');
  const isReasonChecked = reason && previous?.text().includes(reason) && asserts(previous);
  return !asserts(step) && !isReasonChecked;
}

function isUncalledFunction(outer: SgNode, assertion: SgNode, scope: SgNode): boolean {
  if (!isKind(outer, /^(variable_declarator|function_(declaration|definition))$/)) return false;
  const name = fieldText(outer, 'name');
  const opensFunction = /=>|function|^def/.test(outer.text().split(assertion.text())[0] ?? '');
  return name !== '' && opensFunction && scope.text().split(name).length === 2;
}

/** Whether an assertion's failure can be swallowed, or the assertion skipped. `scope` is its test, or else its file. */
export function isOutOfReach(assertion: SgNode, scope: SgNode, all: SgNode[]): boolean {
  const ancestors = ancestorsWithin(assertion, scope);
  const earlierSteps = [scope, ...ancestors]
    .flatMap((outer) => outer.children())
    .filter((step) => step.range().end.index <= assertion.range().start.index);
  // A file's functions are called from other files.
  const isInTest = scope.parent() !== null;
  return (
    ancestors.some((outer) => swallowsFailure(outer, assertion)) ||
    earlierSteps.some((step) => leavesUnchecked(step, all)) ||
    (isInTest && ancestors.some((outer) => isUncalledFunction(outer, assertion, scope)))
  );
}
