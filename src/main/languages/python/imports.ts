import type { SgNode } from '@ast-grep/napi';
import { fieldText, findKinds } from '../syntax.ts';

/** `..a.b` is `../a/b`. */
const pathOf = (module: string) =>
  module.replace(
    /^(\.*)(.*)/,
    (_, dots: string, rest: string) => '../'.repeat(Math.max(0, dots.length - 1)) + (rest.replaceAll('.', '/') || '.'),
  );

export const findImports = (root: SgNode): string[][] =>
  findKinds(root, ['import_statement', 'import_from_statement'])
    .flatMap((node) => {
      const names = node.fieldChildren('name').map((name) => pathOf(fieldText(name, 'name') || name.text()));
      const from = fieldText(node, 'module_name');
      return from ? [pathOf(from), ...names.map((name) => `${pathOf(from)}/${name}`)] : names;
    })
    .map((path) => [`${path}.py`, `${path}/__init__.py`]);
