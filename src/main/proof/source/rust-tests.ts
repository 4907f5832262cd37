import { loadParser } from '../../languages/parse.ts';
import { withTestItemsOf } from '../../languages/rust/test-items.ts';

export { attributesOf } from '../../languages/rust/test-items.ts';

export async function withRustTestsOf(product: string, tests: string): Promise<string> {
  const parse = await loadParser();
  return withTestItemsOf(product, tests, (text) => parse('rust', text));
}
