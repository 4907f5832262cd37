// In the strict mode of Node's `assert`, `equal` and `deepEqual` compare types too.
import type { SgNode } from '@ast-grep/napi';
import { cached } from '../../../../../shared/cached.ts';
import type { Asserting, SourceTest } from '../../../source/types.ts';

export const COERCES = 'Its `assert` no longer compares types.';

const STRICT_MODE = /assert\/strict\b|assert['"]\)\.strict\b|\bstrict(\s+as\s+|:\s*)assert\b/;
const IMPORT_OF_PLAIN_ASSERT =
  /^[ \t]*(?:import|const|let|var)\b([\w\s,*{}:]+?)(?:from|=\s*require\()\s*['"](?:node:)?assert['"](?!\)\.strict)/gm;
const UNDER_ITS_OWN_NAME = /(^|[{,]|\* as)\s*(assert|equal|deepEqual)\s*([,}]|$)/;
const MAY_COERCE = /^(assert\.)?(equal|deepEqual)\(/;

const fileOf = (node: SgNode) => node.getRoot().root().text();

const importsLooseMode = (node: SgNode) =>
  fileOf(node)
    .matchAll(IMPORT_OF_PLAIN_ASSERT)
    .some(([, names = '']) => UNDER_ITS_OWN_NAME.test(names));

export const importsStrictMode = (node: SgNode): boolean => STRICT_MODE.test(fileOf(node));

const isStrict = (node: SgNode) => importsStrictMode(node) && !importsLooseMode(node);

/** Cheap enough to ask for every test of a long file. */
export const isStrictFile = cached(([first]: SourceTest[]) => first !== undefined && isStrict(first.node));

const mayCoerce = ({ assertionNodes }: Asserting) => assertionNodes.some((node) => MAY_COERCE.test(node.text()));

/** An import has changed, so that the same assertions now take `"3"` for `3`. */
export const leavesStrictMode = (was: Asserting, is: Asserting): boolean =>
  mayCoerce(was) && mayCoerce(is) && isStrict(was.node) && importsLooseMode(is.node);
