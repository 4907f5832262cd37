import {
  type Alias,
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  Parser,
  parseDocument,
  visit,
} from 'yaml';
import type { z } from 'zod';
import { messageOf, Refusal } from '../../shared/refusal.ts';
import { SIZE_LIMITS } from '../../shared/size-limits.ts';
import { dropNulls, type SchemaProblem, schemaProblems } from './schema-problems.ts';

const MOST_SHOWN = 50;

interface Fault {
  offset: number;
  message: string;
}

export interface LineFault {
  line?: number;
  message: string;
}

/** Its message lists every fault as `file:line: cause`. */
export class YamlRefusal extends Refusal {
  readonly faults: LineFault[];

  constructor(fileName: string, faults: LineFault[]) {
    super(faults.map(({ line, message }) => (line ? `${fileName}:${line}: ${message}` : message)).join('\n'));
    this.faults = faults;
  }
}

/** Reports all faults at once, in one `YamlRefusal`. A key with no value counts as absent. */
export function parseYamlWith<Schema extends z.ZodType>(
  schema: Schema,
  text: string,
  fileName: string,
  moreProblems?: (value: z.output<Schema>) => SchemaProblem[],
  textKeys: string[] = [],
): z.output<Schema> {
  if (Buffer.byteLength(text) > SIZE_LIMITS.planBytes) {
    throw new Refusal(`${fileName}: the file is larger than the limit of ${SIZE_LIMITS.planBytes / 2 ** 20} MB.`);
  }
  const lines = new LineCounter();
  const refuse = (faults: Fault[], total = faults.length) =>
    new YamlRefusal(fileName, listFaults(faults, total, lines));

  const excess = findExcess(text, lines);
  if (excess) throw refuse([excess]);

  // The library's own search for repeated keys takes quadratic time.
  const document = parseDocument(text, { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
  const syntax = document.errors.map(({ pos, code, message }) => ({
    offset: pos[0],
    message: SYNTAX_CAUSES[code] ?? message,
  }));
  const faults = syntax.length > 0 ? (findPasteFault(text) ?? syntax) : findSilentLosses(document, text);
  if (faults.length > 0) throw refuse(faults);

  keepSpelling(document, textKeys);
  let value: unknown;
  try {
    if (expandedSize(document.contents, new Map()) > SIZE_LIMITS.yamlTokens) throw new Error('Too many values');
    value = dropNulls(document.toJS({ maxAliasCount: SIZE_LIMITS.yamlAliases }) ?? {});
  } catch (error) {
    throw refuse([aliasFault(error, document)]);
  }

  const result = schema.safeParse(value);
  const problems = result.success ? (moreProblems?.(result.data) ?? []) : schemaProblems(schema, value, result.error);
  if (result.success && problems.length === 0) return result.data;
  const located = problems
    .slice(0, MOST_SHOWN)
    .map(({ path, message }) => ({ offset: offsetOf(document, path), message }));
  throw refuse(located, problems.length);
}

const QUOTE_IT = 'Put the whole value in quotes.';
const TAB_FAULT = 'YAML is indented with spaces, and this line has a tab.';
const SYNTAX_CAUSES: Partial<Record<string, string>> = {
  TAB_AS_INDENT: TAB_FAULT,
  MULTIPLE_DOCS: 'a second YAML document starts here; the file must hold one.',
  BLOCK_AS_IMPLICIT_KEY: 'the indentation is wrong, or a value that holds ": " needs quotes.',
  MULTILINE_IMPLICIT_KEY: 'a key needs a colon and a space after it, and a value that goes on needs more indentation.',
};

const PASTE_FAULTS: [RegExp, string][] = [
  [/^```/m, 'this line is a Markdown code fence; remove it and its partner.'],
  [/^ *(?:-|[\w-]+:)?\u00a0/m, 'this line has a no-break space where YAML needs an ordinary one.'],
  [/^\t+[^\s#]/m, TAB_FAULT],
];

/** For these the parser reports errors on other lines, and none names the real cause. */
function findPasteFault(text: string): Fault[] | undefined {
  const [pattern, message] = PASTE_FAULTS.find(([each]) => each.test(text)) ?? [];
  return pattern && message ? [{ offset: text.search(pattern), message }] : undefined;
}

function listFaults(faults: Fault[], total: number, lines: LineCounter): LineFault[] {
  const located = faults
    .slice(0, MOST_SHOWN)
    .sort((a, b) => a.offset - b.offset)
    .map(({ offset, message }) => ({ line: lines.linePos(offset).line, message }));
  const distinct = new Map(located.map((fault) => [`${fault.line} ${fault.message}`, fault]));
  return [...distinct.values(), ...(total > MOST_SHOWN ? [{ message: `... and ${total - MOST_SHOWN} more.` }] : [])];
}

/** Valid YAML that would lose part of what was written: `run: ! grep x` would become its opposite. */
function findSilentLosses(document: Document, text: string): Fault[] {
  const faults: Fault[] = [];
  visit(document, {
    Scalar(_, { tag, type, value, range }) {
      const [offset = 0, end = 0] = range ?? [];
      if (tag?.startsWith('!'))
        faults.push({ offset, message: `YAML reads a leading "!" as a tag and would drop it. ${QUOTE_IT}` });
      const issue = type === 'PLAIN' && typeof value === 'string' && /^ (#\d+)/.exec(text.slice(end))?.[1];
      if (issue)
        faults.push({ offset: end, message: `YAML reads "${issue}" as a comment and would drop it. ${QUOTE_IT}` });
    },
    Pair(_, { key, value }) {
      // Only a key with no colon has no node for its value, as in `{ title: Add, then test }` and `{ usd:5 }`.
      if (value !== null || !isScalar(key)) return;
      faults.push({
        offset: key.range?.[0] ?? 0,
        message: `YAML reads "${key.source}" as a key with no value. A colon needs a space after it, and a value with a comma needs quotes.`,
      });
    },
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        const name = String(key.source);
        if (seen.has(name) && name !== '<<')
          faults.push({ offset: key.range?.[0] ?? 0, message: `the key "${name}" is given twice.` });
        seen.add(name);
      }
    },
  });
  return faults;
}

/** Under keys that take a number as its text, `1.10` must not become 1.1, nor `007` become 7. */
function keepSpelling(document: Document, textKeys: string[]): void {
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !textKeys.includes(String(key.value))) return;
      for (const item of isSeq(value) ? value.items : [value]) {
        if (isScalar(item) && typeof item.value === 'number' && String(item.value) !== item.source)
          item.value = item.source;
      }
    },
  });
}

const LIST_LIMITS = new Map([
  ['tasks', SIZE_LIMITS.tasks],
  ['gates', SIZE_LIMITS.checks],
  ['criteria', SIZE_LIMITS.checks],
]);

/** Names the list that is being read, if it is too long by the schema's own limit. */
function describeLongList([, top, list]: Parser['stack']): string | undefined {
  const key = top && 'items' in top ? top.items.at(-1)?.key : undefined;
  const name = key && 'source' in key ? key.source.replace(/["']/g, '') : '';
  const limit = LIST_LIMITS.get(name) ?? Number.POSITIVE_INFINITY;
  // A comment or a comma after the last entry counts as one more.
  return list && 'items' in list && list.items.length > limit + 1
    ? `${name} passes the limit of ${limit} entries.`
    : undefined;
}

/** Runs before the document is composed, since composing recurses and takes far more memory than the text. */
function findExcess(text: string, lines: LineCounter): Fault | undefined {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  let tokens = 0;
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    const message =
      ++tokens > SIZE_LIMITS.yamlTokens
        ? `the file passes the limit of ${SIZE_LIMITS.yamlTokens} keys, values and marks.`
        : tokens % 1000 === 0 && describeLongList(parser.stack);
    if (message) return { offset: parser.offset, message };
    // The stack also holds the document and the scalar being read.
    if (parser.stack.length > SIZE_LIMITS.yamlDepth + 2) {
      return { offset: parser.offset, message: `nesting passes the limit of ${SIZE_LIMITS.yamlDepth} levels.` };
    }
  }
  return undefined;
}

/** How many values a node stands for once its aliases are spelt out. The library's own count takes an empty list for none. */
function expandedSize(node: unknown, anchors: Map<string, number>): number {
  if (isPair(node)) return expandedSize(node.key, anchors) + expandedSize(node.value, anchors);
  if (isAlias(node)) return anchors.get(node.source) ?? 1;
  if (!isNode(node)) return 0;
  // An alias inside its own anchor has no end.
  if (node.anchor) anchors.set(node.anchor, Number.POSITIVE_INFINITY);
  let size = 1;
  for (const item of isCollection(node) ? node.items : []) size += expandedSize(item, anchors);
  if (node.anchor) anchors.set(node.anchor, size);
  return size;
}

function aliasFault(error: unknown, document: Document): Fault {
  const aliases: Alias[] = [];
  visit(document, { Alias: (_, alias) => void aliases.push(alias) });
  const unresolved = aliases.find(({ source }) => messageOf(error).endsWith(`alias): ${source}`));
  return {
    offset: (unresolved ?? aliases[0])?.range?.[0] ?? 0,
    message: unresolved
      ? `YAML reads "*${unresolved.source}" as an alias, and no anchor has that name. ${QUOTE_IT}`
      : `aliases refer to themselves or expand past the limit of ${SIZE_LIMITS.yamlAliases}.`,
  };
}

/** Where the path's last key or item stands, or else the nearest one above it. */
function offsetOf(document: Document, path: SchemaProblem['path']): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const part of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) && node.items.find(({ key }) => isScalar(key) && String(key.value) === String(part));
    const place = pair ? pair.key : isSeq(node) && node.items[Number(part)];
    if (!isNode(place)) break;
    offset = place.range?.[0] ?? offset;
    node = pair ? pair.value : place;
  }
  return offset;
}
