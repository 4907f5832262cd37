import type { SgNode } from '@ast-grep/napi';
import type { FunctionSyntax } from '../../languages/language.ts';
import { fieldText, findKinds, isKind } from '../../languages/syntax.ts';

export interface SourceFunction {
  node: SgNode;
  body: SgNode;
  /** Its own name, and that name after its class's. */
  name: string;
  fullName: string;
  inner: SourceFunction[];
}

const OWNER = /^(class|class_(declaration|definition|specifier)|impl_item|module|mod_item)$/;
const BINDING = /^(variable_declarator|assignment_expression|assignment|pair|(public_)?field_definition|var_spec)$/;

function nameOf(node: SgNode): string {
  const parent = node.parent();
  const bound = isKind(parent, BINDING)
    ? ['name', 'left', 'key', 'property'].map((field) => fieldText(parent, field)).find(Boolean)
    : '';
  return fieldText(node, 'name') || bound?.replace(/.*\./, '') || '(anonymous)';
}

/** The outermost functions, each with those inside it. Inline tests are left out. */
export function findFunctions(syntax: FunctionSyntax, root: SgNode): SourceFunction[] {
  const outermost: SourceFunction[] = [];
  const byId = new Map<number, SourceFunction>();
  for (const node of findKinds(root, syntax.kinds)) {
    const body = node.field('body');
    const ancestors = node.ancestors();
    if (!body || (syntax.isTestCode && [node, ...ancestors].some(syntax.isTestCode))) continue;
    const owner = ancestors.find((ancestor) => isKind(ancestor, OWNER));
    const name = syntax.nameOf?.(node) || nameOf(node);
    const ownerName =
      fieldText(owner, 'name') || fieldText(owner, 'type') || /(\w+)\)$/.exec(fieldText(node, 'receiver'))?.[1];
    const fn = { node, body, name, fullName: ownerName ? `${ownerName}.${name}` : name, inner: [] };
    const outer = ancestors.map((ancestor) => byId.get(ancestor.id())).find(Boolean);
    (outer?.inner ?? outermost).push(fn);
    byId.set(node.id(), fn);
  }
  return outermost;
}

export const flatten = (functions: SourceFunction[]): SourceFunction[] =>
  functions.flatMap((fn) => [fn, ...flatten(fn.inner)]);

const CALLS_BACK_AT_ONCE = /^\(|^define$|\.(map|flatMap|filter|reduce|forEach)$/;
const ONLY_AS_A_PROGRAM = /__name__|require\.main|import\.meta\.(main|url)/;

/** Those that run while the file loads. Emptying one could break the import, and then any test would fail. */
export function findLoadTimeFunctions(
  syntax: FunctionSyntax,
  root: SgNode,
  functions: SourceFunction[],
): Set<SourceFunction> {
  const kinds = syntax.calls;
  if (!kinds) return new Set();
  const all = flatten(functions);
  const byId = new Map(all.map((fn) => [fn.node.id(), fn]));
  const calls = findKinds(root, kinds).flatMap((call) => {
    const ancestors = call.ancestors();
    if (syntax.isTestCode && ancestors.some(syntax.isTestCode)) return [];
    if (
      ancestors.some((node) => isKind(node, /^if_statement$/) && ONLY_AS_A_PROGRAM.test(fieldText(node, 'condition')))
    )
      return [];
    return [{ call, within: ancestors.map((node) => byId.get(node.id())).find(Boolean) }];
  });

  const running = new Set<SourceFunction | undefined>([
    undefined,
    ...all.filter(({ fullName }) => syntax.runsUncalled?.test(fullName)),
  ]);
  for (const caller of running) {
    for (const { call } of calls.filter(({ within }) => within === caller)) {
      if (syntax.namesCalledBy) {
        const names = syntax.namesCalledBy(call);
        for (const fn of all) if (names.includes(fn.name) || names.includes(fn.fullName)) running.add(fn);
        continue;
      }
      const callee = call.field('function') ?? call.field('constructor') ?? call.child(1);
      const name = callee?.text() ?? '';
      const direct = [callee, ...(isKind(callee, /^parenthesized/) ? (callee?.children() ?? []) : [])];
      const handed = CALLS_BACK_AT_ONCE.test(name) ? (call.field('arguments')?.children() ?? []) : [];
      for (const node of [...direct, ...handed]) running.add(node ? byId.get(node.id()) : undefined);
      // A script's `main()` is its behaviour, and nothing that is imported depends on it.
      if (
        !caller &&
        isKind(call.parent(), /^(expression_statement|await_expression|member_expression)$/) &&
        /^(main|run|cli|start)$/.test(name)
      )
        continue;
      if (
        !caller &&
        call
          .ancestors()
          .some((node) => /^(console\.log|print|process\.\w+(\.write)?)$/.test(fieldText(node, 'function')))
      )
        continue;
      for (const fn of all)
        if ([name, `${name}.constructor`, `${name}.__init__`].includes(fn.fullName)) running.add(fn);
    }
  }
  return new Set(all.filter((fn) => running.has(fn)));
}
