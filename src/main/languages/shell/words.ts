import type { SgNode } from '@ast-grep/napi';
import { words } from '../common/arguments.ts';
import { isKind } from '../syntax.ts';

/** As it was parsed, or a keyword. */
export type Word = SgNode | string;

export interface Scope {
  variables: Map<string, string>;
  args: string[];
  /** The running script's folder and the repository's root, as seen from the working folder. */
  scriptFolder: string;
  root: string;
}

/** The usual ways for a script to learn where it is. */
const knownOutputOf = (substitution: string, { scriptFolder, root }: Scope) =>
  substitution
    .replace(/^\$\(cd .*dirname[^)]*\)"?([./]*)"? *(?:&&|;|>).*pwd.*/, (_, rest) => scriptFolder + rest)
    .replace(/^\$\(dirname .*(?:\$\{?0|BASH_SOURCE).*/, () => scriptFolder)
    .replace('$(git rev-parse --show-toplevel)', () => root)
    .replace('$(pwd)', '.');

function variableValue(expansion: string, scope: Scope): string {
  if (expansion === `\${0%/*}`) return scope.scriptFolder;
  const [, name = '', fallback] = /^\$\{?(\w+)(?::?[-=](.*))?\}?$/.exec(expansion.replace(/\}$/, '')) ?? [];
  if (name === 'PWD') return '.';
  return (
    scope.variables.get(name) ?? scope.args[Number(name) - 1] ?? fallback?.replace(/^(["'])(.*)\1$/, '$2') ?? expansion
  );
}

function expand(node: SgNode, scope: Scope): string {
  const text = node.text();
  if (isKind(node, /^raw_string$/)) return text.slice(1, -1);
  if (isKind(node, /^command_substitution$/)) return knownOutputOf(text, scope);
  if (isKind(node, /^(simple_)?expansion$/))
    return text.replace(/\S.*/s, (expansion) => variableValue(expansion, scope));
  if (isKind(node, /^word$/)) return text.replace(/\\(.)/gs, '$1');
  if (isKind(node, /^string_content$/)) return text.replace(/\\(["\\$`])|\\\n/g, '$1');

  // The grammar leaves a string's line ends out of its children.
  const { index: offset } = node.range().start;
  const isString = isKind(node, /^string$/);
  let [result, end] = ['', isString ? 1 : 0];
  for (const child of node.children().filter((each) => each.isNamed())) {
    result += text.slice(end, child.range().start.index - offset) + expand(child, scope);
    end = child.range().end.index - offset;
  }
  return result + text.slice(end, isString ? -1 : undefined);
}

/** Takes off quotes and fills in what is known. An unknown variable stays as it is written. */
export function expandWord(word: Word, scope: Scope): string[] {
  if (typeof word === 'string') return [word];
  if (/^"?\$(?:[@*]|\{[@*]\})"?$/.test(word.text())) return scope.args;
  const text = expand(word, scope);
  return /^\$\{?\w+[^"'(]*$/.test(word.text()) ? words(text) : [text];
}
