import type { SgNode } from '@ast-grep/napi';
import { findCalls, namedChildren, unquote } from '../syntax.ts';

/** The folders that runners put on the load path. */
const PLACES = ['', 'lib/', 'spec/', 'test/'];

export const findImports = (root: SgNode): string[][] =>
  findCalls(root, 'call', 'method', /^(require(_relative)?|load)$/)
    .flatMap((call) => namedChildren(call.field('arguments')).map(unquote))
    .map((name) => PLACES.flatMap((place) => [`${place}${name}.rb`, place + name]));
