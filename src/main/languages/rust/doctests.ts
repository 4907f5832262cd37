import type { SgNode } from '@ast-grep/napi';
import { applySplices, fieldText, isKind, type Splice } from '../syntax.ts';

const FENCED = /```[\s\S]*?```/g;

/** The `///` lines above each item and the `//!` lines of each module, by the path of what they describe. */
function findDocs(body: SgNode, path: string, source: string): [string, Splice][] {
  const docs: [string, Splice][] = [];
  const record = (name: string, lines: SgNode[]) => {
    const [start, end] = [lines[0]?.range().start.index, lines.at(-1)?.range().end.index];
    if (start !== undefined && end !== undefined) docs.push([name, { start, end, text: source.slice(start, end) }]);
  };
  const linesOf = (nodes: SgNode[], mark: string) =>
    nodes.filter((node) => isKind(node, /^line_comment$/) && node.text().startsWith(mark));

  record(`${path}!`, linesOf(body.children(), '//!'));
  let above: SgNode[] = [];
  for (const node of body.children()) {
    above.push(node);
    if (isKind(node, /comment|attribute_item/)) continue;
    const name = isKind(node, /^impl_item$/)
      ? fieldText(node, 'trait') + fieldText(node, 'type')
      : fieldText(node, 'name');
    const own = `${path}::${node.kind()} ${name}`;
    if (name) record(own, linesOf(above, '///'));
    const inner = node.field('body');
    if (inner && isKind(inner, /^declaration_list$/)) docs.push(...findDocs(inner, own, source));
    above = [];
  }
  return docs;
}

export const listDoctests = (root: SgNode): string[] =>
  root
    .text()
    .match(FENCED)
    ?.map((block) => block.replace(/\/\/[/!]|\s+/g, '')) ?? [];

/** rustdoc does not run a block that is marked as text. */
const asText = (docs: string) => docs.replace(FENCED, (block) => block.replace(/^```.*/, '```text'));

/** One version of a file with the examples that another gave for the same items. */
export function withDoctestsOf(
  product: string,
  documented: string,
  parse: (text: string) => SgNode,
  keepNew: boolean,
): string {
  const readDocs = (source: string) => Map.groupBy(findDocs(parse(source), '', source), ([name]) => name);
  const wanted = readDocs(documented);
  const examplesIn = (text = '') => text.match(FENCED)?.join().replace(/\s+/g, '');
  const splices = [...readDocs(product)].flatMap(([name, docs]) =>
    docs.flatMap(([, place], index) => {
      const text = wanted.get(name)?.[index]?.[1].text ?? '';
      if (examplesIn(text) === examplesIn(place.text)) return [];
      if (examplesIn(text)) return { ...place, text };
      return keepNew ? [] : { ...place, text: asText(place.text) };
    }),
  );
  return applySplices(product, splices);
}
