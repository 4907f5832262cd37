import type { SgNode } from '@ast-grep/napi';
import {
  applySplices,
  fieldText,
  fingerprint,
  insertAt,
  isKind,
  namedChildren,
  parseSource,
  type Splice,
} from './syntax.ts';

export const TEST_ATTRIBUTE = /#\[\s*(\w+::)*(test|rstest|test_case|bench|quickcheck)\b/;
const TEST_ONLY = /#!?\[\s*cfg\(\s*(all\(([^\]]*,\s*)?)?test\b/;

const mayHoldRustTests = (text: string): boolean => TEST_ATTRIBUTE.test(text) || TEST_ONLY.test(text);

/** The attributes above an item, which the grammar makes its siblings. */
export function attributesOf(item: SgNode): SgNode[] {
  const attributes: SgNode[] = [];
  for (let node = item.prev(); node && isKind(node, /attribute_item|comment/); node = node.prev()) {
    if (isKind(node, /^attribute_item/)) attributes.unshift(node);
  }
  return attributes;
}

export const isRustTestItem = (item: SgNode): boolean =>
  attributesOf(item).some((node) => mayHoldRustTests(node.text()));

interface Module {
  path: string;
  /** Where further items can go. */
  end: number;
  tests: { nodes: SgNode[]; start: number; end: number }[];
}

function findModules(body: SgNode, path: string, end: number): Module[] {
  const items = namedChildren(body).filter((node) => !isKind(node, /attribute_item/));
  const tests = items.filter(isRustTestItem).map((item) => {
    const nodes = [...attributesOf(item), item];
    return { nodes, start: (nodes[0] ?? item).range().start.index, end: item.range().end.index };
  });
  const inner = items.flatMap((item) => {
    const innerBody = isKind(item, /^mod_item$/) && !isRustTestItem(item) ? item.field('body') : null;
    return innerBody
      ? findModules(innerBody, `${path}::${fieldText(item, 'name')}`, innerBody.range().end.index - 1)
      : [];
  });
  return [{ path, end, tests }, ...inner];
}

const readModules = async (text: string) => findModules(await parseSource('rust', text), '', text.length);

const fingerprintTests = (modules: Module[]) =>
  modules.flatMap(({ path, tests }) => tests.map(({ nodes }) => path + fingerprint(nodes))).join();

/** The product code of one version of a file with the inline tests of another. Unchanged where their tests agree. */
export async function withRustTestsOf(product: string, tests: string): Promise<string> {
  if (!mayHoldRustTests(product) && !mayHoldRustTests(tests)) return product;
  const [own, wanted] = await Promise.all([readModules(product), readModules(tests)]);
  if (fingerprintTests(own) === fingerprintTests(wanted)) return product;

  // Each takes the place of one that is there, since a gate may check the format before it runs the tests.
  const splices = own.flatMap(({ path, end, tests: present }): Splice[] => {
    const items = wanted.find((module) => module.path === path)?.tests ?? [];
    const texts = items.map((item) => tests.slice(item.start, item.end));
    return [
      ...present.map((item, index) => {
        const text = texts[index] ?? '';
        const takesItsBlank = !text && /^\r?\n/.test(product.slice(item.end));
        return {
          start: takesItsBlank ? product.slice(0, item.start).trimEnd().length : item.start,
          end: item.end,
          text,
        };
      }),
      ...texts.slice(present.length).map((text) => insertAt(end, `\n${text}\n`)),
    ];
  });
  return applySplices(product, splices);
}
