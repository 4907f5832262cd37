import type { SgNode } from '@ast-grep/napi';
import type { InlineTests } from '../language.ts';
import {
  applySplices,
  fieldText,
  findKinds,
  insertAt,
  isKind,
  namedChildren,
  replace,
  type Splice,
} from '../syntax.ts';

/** An example runs from its prompt to the next blank line, or to the docstring's end. */
const EXAMPLES = />>>.*(?:\n[ \t]*\S.*)*/g;
const DEFINITION = /^(function|class)_definition$/;

interface Documented {
  body: SgNode;
  docstring?: SgNode;
}

/** The module and each of its classes and functions, by dotted name. A property and its setter share one. */
function findDocumented(root: SgNode): Map<string, Documented[]> {
  const nodes = [root, ...findKinds(root, ['function_definition', 'class_definition'])];
  const nameOf = (node: SgNode) =>
    [node, ...node.ancestors()].flatMap((each) => (isKind(each, DEFINITION) ? fieldText(each, 'name') : [])).join('.');
  const describe = (node: SgNode): Documented => {
    const body = node.field('body') ?? node;
    const [first] = namedChildren(body);
    const [string] = isKind(first, /^expression_statement$/) ? namedChildren(first) : [];
    return { body, docstring: isKind(string, /^string$/) ? string : undefined };
  };
  return new Map([...Map.groupBy(nodes, nameOf)].map(([name, same]) => [name, same.map(describe)]));
}

const examplesIn = (docstring: SgNode | undefined): string =>
  (
    docstring
      ?.text()
      .replace(/\s*['"]{3}$/, '')
      .match(EXAMPLES) ?? []
  )
    .join('\n')
    .replace(/^[ \t]+|\r/gm, '');

function takeExamples(source: string, { body, docstring }: Documented, wanted: SgNode | undefined): Splice[] {
  if (examplesIn(docstring) === examplesIn(wanted)) return [];
  // Without its prompts an example is prose.
  if (docstring) return [replace(docstring, wanted?.text() ?? docstring.text().replaceAll('>>>', '   '))];
  const start = (namedChildren(body)[0] ?? body).range().start.index;
  const indent = source.slice(source.lastIndexOf('\n', start - 1) + 1, start);
  return [insertAt(start, `${wanted?.text()}${indent.trim() ? '; ' : `\n${indent}`}`)];
}

/** The `>>>` examples in docstrings. */
export const inlineTests: InlineTests = {
  marks: />>> /,
  runners: ['pytest', 'unittest', 'doctest'],
  listDoctests: (root) =>
    [...findDocumented(root).values()].flat().flatMap(({ docstring }) => examplesIn(docstring) || []),
  withTestsOf(codeFrom, testsFrom, parse, keepNewDoctests) {
    const wanted = findDocumented(parse(testsFrom));
    const splices = [...findDocumented(parse(codeFrom))].flatMap(([name, same]) =>
      same.flatMap((own, index) => {
        const docstring = wanted.get(name)?.[index]?.docstring;
        return keepNewDoctests && !examplesIn(docstring) ? [] : takeExamples(codeFrom, own, docstring);
      }),
    );
    return applySplices(codeFrom, splices);
  },
};
