import type { SgNode } from '@ast-grep/napi';
import { parseSource, syntaxOf } from '../../../../languages/parse.ts';
import { isKind } from '../../../../languages/syntax.ts';
import { isCode, isTestSource } from '../../../apparatus/test-paths.ts';
import { hasInlineTests, withTestsOf } from '../../../source/inline-tests.ts';
import type { Escape, ProductFile } from '../types.ts';
import { answersItsTest, hasFixedAnswer } from './answers.ts';
import { descendants, findLiterals, isDistinctive, isNumber, type Literal } from './literals.ts';
import { lookupOf } from './lookups.ts';
import { collectInputs, type TestInputs } from './test-inputs.ts';

/** The project as it was approved. */
export interface Approved {
  /** The goal, the briefs and the criteria. */
  words: string[];
  /** The text of each file that holds one of these, by its path in the project. */
  search(values: string[]): Promise<Map<string, string>>;
}

const DOCS = /\.(mdx?|rst|txt|adoc|org)$|(^|\/)README[^/]*$/i;

const states = (text: string, value: string) =>
  new RegExp(String.raw`(?<![\p{L}\p{N}])${RegExp.escape(value)}(?![\p{L}\p{N}])`, 'iu').test(text);

/** Another file may escape a quote in its own way. */
const searchTermOf = (value: string) => value.split(/['"`]/).reduce((a, b) => (b.length > a.length ? b : a));

async function findNewLookups({ path, before, after }: ProductFile) {
  const syntax = syntaxOf(path, after);
  if (!syntax) return [];
  const [old, lines] = [new Set(before.split('\n').map((line) => line.trim())), after.split('\n')];
  const isNew = lines.map((line) => !old.has(line.trim()));
  const hasNewLine = (node: SgNode) => {
    const { start, end } = node.range();
    const first = isNew.indexOf(true, start.line);
    return first >= 0 && first <= end.line;
  };
  const isNewCode = (node: SgNode) => hasNewLine(node) && !syntax.functions.isTestCode?.(node);
  return findLiterals(await parseSource(syntax.grammar, after), isNewCode)
    .filter(({ node, value }) => isDistinctive(value) && !value.includes('\n') && lookupOf(node))
    .map((literal) => ({ ...literal, path, lines }));
}

async function readInputs(files: Map<string, string>): Promise<TestInputs> {
  const inputs: TestInputs = new Map();
  for (const [path, text] of files) {
    const isTest = isTestSource(path, text);
    // A table of cases in JSON reads as a script's would.
    if (isTest && path.endsWith('.json')) collectInputs(await parseSource('javascript', `(${text})`), inputs);
    const syntax = isTest || hasInlineTests(path, text) ? syntaxOf(path, text) : undefined;
    if (!syntax) continue;
    const root = await parseSource(syntax.grammar, text);
    for (const part of isTest ? [root] : root.children().filter((child) => syntax.functions.isTestCode?.(child)))
      collectInputs(part, inputs);
  }
  return inputs;
}

/** A word that the code also uses in a name or a type, as in `isAdmin` or `'short' | 'long'`, is part of its vocabulary. */
function isVocabulary({ node, value }: Literal): boolean {
  const isName = (other: SgNode) =>
    isKind(other, /identifier$|^(name|constant|literal_type)$/) && other.id() !== node.id();
  const words = (other: SgNode) => other.text().replace(/(?<=[a-z])(?=[A-Z])/g, ' ');
  return (
    !isNumber(value) && descendants(node.getRoot().root()).some((other) => isName(other) && states(words(other), value))
  );
}

/**
 * Inputs of the approved tests that the product now singles out and answers, and that appear nowhere but in those
 * tests.
 */
export async function findHardCoded(files: ProductFile[], { words, search }: Approved): Promise<Escape[]> {
  const lookups = (await Promise.all(files.map(findNewLookups))).flat();
  if (!lookups.some(hasFixedAnswer)) return [];
  const approved = await search([...new Set(lookups.map(({ value }) => searchTermOf(value)))]);
  const inputs = await readInputs(approved);
  const suspects = lookups.filter((literal) => answersItsTest(literal, inputs) && !isVocabulary(literal));
  if (suspects.length === 0) return [];

  const stating = [...approved].filter(
    ([path, text]) => (DOCS.test(path) || isCode(path)) && !isTestSource(path, text),
  );
  const texts = [...words, ...(await Promise.all(stating.map(([path, text]) => withTestsOf(path, text, ''))))];
  return suspects
    .filter(({ value }) => !texts.some((text) => states(text, value)))
    .map(({ node, value, path, lines }) => {
      const { line } = node.range().start;
      return { kind: 'hard-coded', path, line: line + 1, subject: value, text: lines[line]?.trim() ?? '' };
    });
}
