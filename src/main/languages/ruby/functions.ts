import type { SgNode } from '@ast-grep/napi';
import type { FunctionSyntax } from '../language.ts';
import { afterBrace, fieldText, insertAt, isKind, replace } from '../syntax.ts';

const returnEarly: FunctionSyntax['returnEarly'] = (_, body) => {
  if (isKind(body, /^body_statement$/)) return [insertAt(body.range().start.index, 'return if true; ')];
  if (isKind(body, /^block$/)) return [afterBrace(body, 'return if true;')];
  if (isKind(body, /^do_block$/)) return [insertAt(body.range().start.index + 'do'.length, ' return if true;')];
  return [replace(body, `(true ? nil : (${body.text()}))`)];
};

const RUNS_ITS_BLOCK = /^(each\w*|map|flat_map|to_h|times|tap|new|select|reduce|inject)$/;

/** A method can be called by its bare name. What a script does outside any class is its behaviour, and no part of loading. */
function namesCalledBy(node: SgNode): string[] {
  const around = node.ancestors();
  const isCall = isKind(node, /^call$/);
  if (!isCall && ['name', 'method'].some((field) => node.parent()?.field(field)?.id() === node.id())) return [];
  const runsLater = (each: SgNode) =>
    isKind(each, /^(do_)?block$/) && !RUNS_ITS_BLOCK.test(fieldText(each.parent(), 'method'));
  const loads = (each: SgNode) =>
    isKind(each, /^(class|module|(singleton_)?method)$/) || isKind(each.field('left'), /^constant$/);
  if (around.some(runsLater) || !around.some(loads)) return [];
  const name = isCall ? fieldText(node, 'method') : node.text();
  const receiver = fieldText(node, 'receiver').replace(/.*::|^self$/, '');
  const called = name === 'new' ? 'initialize' : name;
  return [receiver ? `${receiver}.${called}` : called];
}

export const functions: FunctionSyntax = {
  kinds: ['method', 'singleton_method', 'lambda'],
  returnEarly,
  calls: ['call', 'identifier'],
  namesCalledBy,
  runsUncalled: /\.(included|extended|inherited|prepended|method_added)$/,
};
