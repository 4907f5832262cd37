import type { SgNode } from '@ast-grep/napi';
import { fieldText, findKinds, isKind, namedChildren, present } from '../syntax.ts';
import type { Word } from './words.ts';

export interface SimpleCommand {
  words: Word[];
  /** Its output goes to a pipe, a file or a substitution. */
  captured: boolean;
}

const mark = (word: string): SimpleCommand => ({ words: [word], captured: false });
const capture = (commands: SimpleCommand[]) => commands.map((command) => ({ ...command, captured: true }));
const inside = (nodes: SgNode[]) => nodes.flatMap(splitCommands);
const isRedirect = (node: SgNode) => isKind(node, /_redirect$/);
const writesAFile = (redirect: SgNode) =>
  /^[1&]?>(?!&)/.test(redirect.text()) && fieldText(redirect, 'destination') !== '/dev/null';

function simple(words: Word[], parts: SgNode[]): SimpleCommand[] {
  return [...inside(parts), { words, captured: parts.some((part) => isRedirect(part) && writesAFile(part)) }];
}

function pipeline(stages: SgNode[]): SimpleCommand[] {
  const lastReader = stages.findLastIndex((stage) => !/^(tee|cat)(\s|$)/.test(stage.text()));
  return stages.flatMap((stage, index) => (index < lastReader ? capture(splitCommands(stage)) : splitCommands(stage)));
}

/** The grammar hangs a redirection on all of `a && b > file`, and takes the arguments after it for more of its target. */
function redirected(node: SgNode): SimpleCommand[] {
  const body = node.field('body');
  const redirects = namedChildren(node).filter(isRedirect);
  const commands = inside(present(body));
  const last = commands.at(-1);
  last?.words.push(...redirects.flatMap((redirect) => redirect.fieldChildren('destination').slice(1)));
  const writers = isKind(body, /^(command|list|pipeline)$/) ? commands.slice(-1) : commands;
  if (redirects.some(writesAFile)) for (const command of writers) command.captured = true;
  return [...commands, ...inside(redirects)];
}

const operandsOf = (node: SgNode): SgNode[] =>
  isKind(node, /^(test_command|(unary|binary|parenthesized)_expression)$/)
    ? namedChildren(node).flatMap(operandsOf)
    : [node];

/** The commands that shell code may run, on every branch. Subshells are marked by the commands `(` and `)`. */
export function splitCommands(node: SgNode): SimpleCommand[] {
  const parts = namedChildren(node);
  const keyword = node.child(0)?.text() ?? '';
  switch (node.kind()) {
    case 'command':
      return simple(
        parts.filter((part) => !isRedirect(part)),
        parts,
      );
    case 'declaration_command':
    case 'unset_command':
      return simple([keyword, ...parts], parts);
    case 'test_command':
      return simple([keyword, ...operandsOf(node)], parts);
    case 'variable_assignment':
      return isKind(node.parent(), /command$/) ? inside(parts) : simple([node], parts);
    case 'for_statement': {
      const values = node.fieldChildren('value');
      return [
        ...simple(['for', fieldText(node, 'variable'), 'in', ...values], values),
        ...inside(present(node.field('body'))),
      ];
    }
    case 'pipeline':
      return pipeline(parts);
    case 'redirected_statement':
      return redirected(node);
    case 'subshell':
      return [mark('('), ...inside(parts), mark(')')];
    case 'command_substitution':
    case 'process_substitution':
      return [mark('('), ...capture(inside(parts)), mark(')')];
    default:
      return inside(parts);
  }
}

export const functionsIn = (root: SgNode): string[] =>
  findKinds(root, ['function_definition']).map((node) => fieldText(node, 'name'));
