/** One call in a CMake file. */
export interface Command {
  /** In lower case. */
  name: string;
  /** As written, with their quotes. */
  args: string[];
  /** The blank lines and comments above it. */
  lead: string;
  text: string;
}

/** ast-grep has no grammar for CMake, whose syntax is only this: comments, arguments of three kinds, and parentheses. */
const TOKEN = /#?\[(=*)\[[\s\S]*?\]\1\]|#.*|(?:"(?:\\[\s\S]|[^"\\])*"|\\.|[^\s()#"\\])+|[()]/g;

export function parseCommands(source: string): Command[] {
  const commands: Command[] = [];
  let [depth, start, end] = [0, 0, 0];
  let args: string[] = [];
  let name = '';
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (token.startsWith('#')) continue;
    if (depth === 0 && token !== '(') [name, start, args] = [token.toLowerCase(), index, []];
    else if (token === '(') depth += 1;
    else if (token !== ')') args.push(token);
    else if (--depth === 0) {
      commands.push({ name, args, lead: source.slice(end, start), text: source.slice(start, index + 1) });
      end = index + 1;
    }
  }
  return commands;
}

/** Each `if`, loop and function, from its first command to its last. Inner ones come first. */
export function findBlocks(commands: Command[]): Command[][] {
  const open: number[] = [];
  return commands.flatMap(({ name }, index) => {
    if (/^(if|foreach|while|function|macro|block)$/.test(name)) open.push(index);
    return /^end(if|foreach|while|function|macro|block)$/.test(name) ? [commands.slice(open.pop(), index + 1)] : [];
  });
}

export const definesTarget = ({ name }: Command): boolean => /^add_(executable|library|custom_target)$/.test(name);
