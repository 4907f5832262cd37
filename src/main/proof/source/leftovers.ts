import { isCode, isTestPath } from '../apparatus/test-paths.ts';
import type { Leftover } from './types.ts';

const TODO =
  /(?:\/\/|\/\*|#|<!--|--|^\s*\*)\s.*\b(TODO|FIXME|XXX|HACK)\b|(?:\/\/|#)(TODO|FIXME)\b|\b(todo|unimplemented)!\(/;
const DEBUGGER =
  /^\s*(debugger;?$|breakpoint\(\)|binding\.(pry|irb)|byebug$)|\b(dbg!|i?pdb\.set_trace|console\.(debug|trace|dir)|var_dump|spew\.Dump|\.?printStackTrace)\(/;
const PRINT =
  /(?:^|[;{:]|=>)\s*(console\.log|p?print|println|e?println!|fmt\.Print(?:ln|f)?|System\.(?:out|err)\.println)\(/;
const SAYS_DEBUG = /['"`]\W*(debug|dbg|here|xxx)\b/i;
/** Printing is what these are for. */
const PROGRAM =
  /(^|\/)(bin|cli|cmd|commands|scripts?|tools|examples?|bench\w*)\/|(^|\/)(cli|main|__main__|bench\w*|server|build|manage)\.\w+$/i;
const NOT_OURS = /(^|\/)(node_modules|vendor|dist|fixtures|testdata)\/|\.min\.js$/;

function classify(path: string, text: string): Leftover['kind'] | undefined {
  const code = text.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g, '""');
  if (TODO.test(code)) return 'todo';
  if (/^\s*(\/\/|\/?\*|#)/.test(code)) return undefined;
  return DEBUGGER.test(code) ||
    (PRINT.test(code) && (SAYS_DEBUG.test(text) || !(PROGRAM.test(path) || isTestPath(path))))
    ? 'debug-output'
    : undefined;
}

/** git quotes a path with unusual characters as a C string of UTF-8 bytes. */
function parsePath(written: string): string {
  const unquoted = written.replace(/\t$/, '').replace(/^"(.*)"$/, '$1');
  const decoded = unquoted.replace(/(?:\\[0-7]{3})+|\\(.)/g, (octets, escaped?: string) => {
    return (
      escaped ??
      Buffer.from(
        octets
          .split('\\')
          .slice(1)
          .map((octet) => Number.parseInt(octet, 8)),
      ).toString()
    );
  });
  return decoded.replace(/^b\//, '');
}

/** Debug output and TODOs in the lines that a unified diff adds. A line that only moved is not new. */
export function findLeftovers(diff: string): Leftover[] {
  const leftovers: Leftover[] = [];
  const removed = new Set<string>();
  let path = '';
  let line = 0;
  let remaining = 0;
  for (const row of diff.split(/\r?\n/)) {
    const hunk = /^@@ -\S+ \+(\d+)(?:,(\d+))? @@/.exec(row);
    const text = row.slice(1);
    if (hunk) [line, remaining] = [Number(hunk[1]), Number(hunk[2] ?? 1)];
    else if (row.startsWith('-')) removed.add(text.trim());
    else if (remaining === 0) path = row.startsWith('+++ ') ? parsePath(row.slice(4)) : path;
    else if (!row.startsWith('\\')) {
      const isOurs = (isCode(path) || /\.(vue|svelte|html|s?css|sql|h|hpp)$/.test(path)) && !NOT_OURS.test(path);
      const kind = row.startsWith('+') && isOurs ? classify(path, text.slice(0, 1000)) : undefined;
      if (kind) leftovers.push({ kind, path, line, text: text.trim() });
      line += 1;
      remaining -= 1;
    }
  }
  return leftovers
    .filter(({ text }) => !removed.has(text))
    .map((leftover) => ({ ...leftover, text: leftover.text.slice(0, 200) }));
}
