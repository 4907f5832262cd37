interface SimpleCommand {
  /** As written, with quotes and variables. */
  words: string[];
  captured: boolean;
}

const SUBSTITUTION = String.raw`\$\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|\x60[^\x60]*\x60`;
// The branches exclude each other, or a quote that is never closed would take exponential time.
const QUOTED = String.raw`(?:${SUBSTITUTION}|\\[^]|(?!${SUBSTITUTION})[^"\\])*`;
const WORD = String.raw`(?:${SUBSTITUTION}|\$\{[^}]*\}|'[^']*'|"${QUOTED}"|\\[^]|[^\s;&|()<>'"\\])+`;
const TOKEN = new RegExp(
  String.raw`(?<comment>#.*)|(?<redirect>[\d&]?(?:>>?|<{1,3})[&|]?)[ \t]*(?<target>${WORD})?|(?<operator>&&|\|\||[;&|()\n])|${WORD}`,
  'g',
);
const HERE_DOCUMENT = /<<-?[ \t]*(['"]?)(\w+)\1(.*)\n[\s\S]*?^[ \t]*\2$/gm;
const KEYWORDS = new Set(['if', 'then', 'else', 'elif', 'fi', 'while', 'until', 'do', 'done', 'esac', '!', '{', '}']);

/**
 * Splits shell text into the commands that it may run, on every branch. Subshells are marked by the commands `(` and `)`.
 * shell-quote is of no use here, as it knows neither line ends nor substitutions.
 */
export function splitCommands(text: string): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  let current: SimpleCommand = { words: [], captured: false };
  let pipeline: SimpleCommand[] = [];
  const finish = (operator: string) => {
    if (current.words.length > 0) {
      commands.push(current);
      if (!/^(tee|cat)$/.test(current.words[0] ?? '')) for (const earlier of pipeline) earlier.captured = true;
      pipeline = operator === '|' ? [...pipeline, current] : [];
    }
    if (operator === '(' || operator === ')') commands.push({ words: [operator], captured: false });
    current = { words: [], captured: false };
  };

  for (const token of text.replace(HERE_DOCUMENT, '$3').replaceAll('\\\n', ' ').matchAll(TOKEN)) {
    const { comment, redirect, target, operator } = token.groups ?? {};
    if (operator) finish(operator);
    else if (redirect) current.captured ||= /^[1&]?>>?$/.test(redirect) && target !== '/dev/null';
    else if (!comment && !(current.words.length === 0 && KEYWORDS.has(token[0]))) {
      commands.push(...substitutionsIn(token[0]));
      current.words.push(token[0]);
    }
  }
  finish('\n');
  return commands;
}

function substitutionsIn(word: string): SimpleCommand[] {
  if (word.startsWith("'")) return [];
  return [...word.matchAll(new RegExp(SUBSTITUTION, 'g'))]
    .filter(([text]) => !text.startsWith('$(('))
    .flatMap(([text]) => splitCommands(`(${text.slice(text.startsWith('$') ? 2 : 1, -1)})`))
    .map((command) => ({ ...command, captured: true }));
}

export interface Scope {
  variables: Map<string, string>;
  args: string[];
  /** The running script's folder and the repository's root, as seen from the working folder. */
  scriptFolder: string;
  root: string;
}

/** Takes off quotes and fills in what is known. An unknown variable stays as it is written. */
export function expandWord(word: string, scope: Scope): string[] {
  if (/^"?\$(?:[@*]|\{[@*]\})"?$/.test(word)) return scope.args;
  const fill = (text: string) =>
    text
      .replace(/\$\(cd .*dirname[^)]*\)"?([./]*)"? *(?:&&|;|>).*pwd[^)]*\)/, `${scope.scriptFolder}$1`)
      .replace(/\$\(dirname .*(?:\$\{?0|BASH_SOURCE)[^)]*\)+|\$\{0%\/\*\}/, scope.scriptFolder)
      .replace('$(git rev-parse --show-toplevel)', scope.root)
      .replace(/\$\(pwd\)|\$\{?PWD\b\}?/g, '.')
      .replace(/\$\{(\w+)(?::?[-=]([^}]*))?\}|\$(\w+)/g, (whole, braced?: string, fallback?: string, bare?: string) => {
        const name = braced ?? bare ?? '';
        return scope.variables.get(name) ?? scope.args[Number(name) - 1] ?? fallback ?? whole;
      });
  const pieces = new RegExp(String.raw`'([^']*)'|"(${QUOTED})"|\\([^])|(?:${SUBSTITUTION}|[^'"\\])+`, 'g');
  const text = word.replace(pieces, (bare, single?: string, double?: string, escaped?: string) => {
    return single ?? escaped ?? fill(double?.replace(/\\(["\\$])/g, '$1') ?? bare);
  });
  return /^\$\{?\w+[^"'(]*$/.test(word) ? text.split(/\s+/).filter(Boolean) : [text];
}
