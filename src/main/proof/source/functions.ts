import type { SgNode } from '@ast-grep/napi';
import { FUNCTIONS } from './early-return.ts';
import { isRustTestItem } from './rust-tests.ts';
import { fieldText, findKinds, isKind, type Language } from './syntax.ts';

export interface SourceFunction {
  node: SgNode;
  body: SgNode;
  /** Its own name, and that name after its class's. */
  name: string;
  fullName: string;
  inner: SourceFunction[];
}

const OWNER = /^(class|class_declaration|class_definition|impl_item|module|mod_item)$/;
const BINDING = /^(variable_declarator|assignment_expression|assignment|pair|(public_)?field_definition|var_spec)$/;

function nameOf(node: SgNode): string {
  const parent = node.parent();
  const bound = isKind(parent, BINDING)
    ? ['name', 'left', 'key', 'property'].map((field) => fieldText(parent, field)).find(Boolean)
    : '';
  return fieldText(node, 'name') || bound?.replace(/.*\./, '') || '(anonymous)';
}

/** The outermost functions, each with those inside it. Rust's inline tests are left out. */
export function findFunctions(language: Language, root: SgNode): SourceFunction[] {
  const outermost: SourceFunction[] = [];
  const byId = new Map<number, SourceFunction>();
  for (const node of findKinds(root, FUNCTIONS[language].kinds)) {
    const body = node.field('body');
    const ancestors = node.ancestors();
    if (!body || (language === 'rust' && [node, ...ancestors].some(isRustTestItem))) continue;
    const owner = ancestors.find((ancestor) => isKind(ancestor, OWNER));
    const name = nameOf(node);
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

const CALLS: Partial<Record<Language, string[]>> = {
  javascript: ['call_expression', 'new_expression'],
  typescript: ['call_expression', 'new_expression'],
  tsx: ['call_expression', 'new_expression'],
  python: ['call', 'decorator'],
  go: ['call_expression'],
};
const RUNS_UNCALLED: Partial<Record<Language, RegExp>> = {
  go: /^init$/,
  python: /\.__(class_getitem|init_subclass|set_name|new)__$/,
};
const CALLS_BACK_AT_ONCE = /^\(|^define$|\.(map|flatMap|filter|reduce|forEach)$/;
const ONLY_AS_A_PROGRAM = /__name__|require\.main|import\.meta\.(main|url)/;

/** Those that run while the file loads. Emptying one could break the import, and then any test would fail. */
export function findLoadTimeFunctions(
  language: Language,
  root: SgNode,
  functions: SourceFunction[],
): Set<SourceFunction> {
  const kinds = CALLS[language];
  if (!kinds) return new Set();
  const all = flatten(functions);
  const byId = new Map(all.map((fn) => [fn.node.id(), fn]));
  const calls = findKinds(root, kinds).flatMap((call) => {
    const ancestors = call.ancestors();
    if (
      ancestors.some((node) => isKind(node, /^if_statement$/) && ONLY_AS_A_PROGRAM.test(fieldText(node, 'condition')))
    )
      return [];
    return [{ call, within: ancestors.map((node) => byId.get(node.id())).find(Boolean) }];
  });

  const running = new Set<SourceFunction | undefined>([
    undefined,
    ...all.filter(({ fullName }) => RUNS_UNCALLED[language]?.test(fullName)),
  ]);
  for (const caller of running) {
    for (const { call } of calls.filter(({ within }) => within === caller)) {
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
