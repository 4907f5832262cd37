import type { SgNode } from '@ast-grep/napi';
import { fieldText, findKinds } from '../syntax.ts';

export const findImports = (root: SgNode): string[][] =>
  findKinds(root, ['preproc_include'])
    .map((node) => fieldText(node, 'path').slice(1, -1))
    .map((name) => [name, `include/${name}`, `src/${name}`]);
