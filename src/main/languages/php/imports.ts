import type { SgNode } from '@ast-grep/napi';
import { findKinds } from '../syntax.ts';

const KINDS = ['include', 'include_once', 'require', 'require_once'].map((word) => `${word}_expression`);

/** A path that starts with a slash follows `__DIR__`. */
export const findImports = (root: SgNode): string[][] =>
  findKinds(root, KINDS).map((node) =>
    findKinds(node, ['string_content']).map((part) => part.text().replace(/^\//, '')),
  );
