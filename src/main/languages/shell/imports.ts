import type { SgNode } from '@ast-grep/napi';
import { fieldText, findCalls } from '../syntax.ts';

/** What a variable or a substitution puts ahead of the path is taken for the script's own folder. bats's `load` adds the ending. */
export const findImports = (root: SgNode): string[][] =>
  findCalls(root, 'command', 'name', /^(\.|source|load)$/)
    .map((command) =>
      fieldText(command, 'argument')
        .replace(/["']/g, '')
        .replace(/^\$(\(.*\)|\{.*\}|\w+)\//, ''),
    )
    .map((name) => [name, `${name}.bash`]);
