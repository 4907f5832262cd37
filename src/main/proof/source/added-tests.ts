import { listTests } from './list-tests.ts';

/** A comment, or a bare mark that makes a function a test. */
const LEADS_A_TEST = /^\s*(\/\/|#[ \t]|#\[test\]\s*$|@Test\s*$|$)/;

const withoutBlanks = (lines: string[]) => lines.filter((line) => line.trim()).join('\n');

/** Whether the newer text is the older with whole tests put between its lines, and nothing else. */
export async function onlyAddsTests(path: string, older: string, newer: string): Promise<boolean> {
  const [before, after] = await Promise.all([listTests(path, older), listTests(path, newer)]);
  if (!before || !after) return false;
  const known = new Set(before.map(({ name }) => name));
  const { kept = [], added = [] } = Object.groupBy(after, ({ name }) => (known.has(name) ? 'kept' : 'added'));
  const [oldLines, lines] = [older.split(/\r?\n/), newer.split(/\r?\n/)];
  const dropped = new Set<number>();
  for (const { node } of added) {
    const { start, end } = node.range();
    const isSubtest = kept.some(
      (old) => old.node.range().start.line <= start.line && start.line <= old.node.range().end.line,
    );
    const beside = `${lines[start.line]?.slice(0, start.column)}${lines[end.line]?.slice(end.column)}`;
    if (isSubtest || /[^\s;]/.test(beside)) return false;
    for (let line = start.line; line <= end.line; line++) dropped.add(line);
    for (let line = start.line - 1; line >= 0 && LEADS_A_TEST.test(lines[line] ?? ''); line--) dropped.add(line);
  }
  return withoutBlanks(lines.filter((_, line) => !dropped.has(line))) === withoutBlanks(oldLines);
}
