import { loadParser, parseSource, syntaxOf } from '../../languages/parse.ts';
import { isDoubtfulTest, isTestPath } from '../apparatus/test-paths.ts';

/**
 * Whether a product file may hold tests, such as Rust's, Python's doctests or Vitest's in-source tests. By its name alone
 * that is every product file of those languages, so pass the text where it is at hand.
 */
export function hasInlineTests(path: string, text?: string): boolean {
  const inline = syntaxOf(path)?.inlineTests;
  if (!inline || (isTestPath(path) && !isDoubtfulTest(path))) return false;
  return text === undefined || inline.marks.test(text);
}

export async function listDoctests(path: string, text: string): Promise<string[]> {
  const syntax = syntaxOf(path);
  if (!syntax?.inlineTests?.marks.test(text)) return [];
  return syntax.inlineTests.listDoctests?.(await parseSource(syntax.grammar, text)) ?? [];
}

/** The code of one version of a file with the inline tests of another. Unchanged where their tests agree. */
export async function withTestsOf(
  path: string,
  codeFrom: string,
  testsFrom: string,
  { keepNewDoctests = false } = {},
): Promise<string> {
  const syntax = syntaxOf(path);
  if (!syntax?.inlineTests?.marks.test(`${codeFrom}\n${testsFrom}`)) return codeFrom;
  const parse = await loadParser();
  return syntax.inlineTests.withTestsOf(codeFrom, testsFrom, (text) => parse(syntax.grammar, text), keepNewDoctests);
}
