import type { InlineTests } from '../language.ts';
import { listDoctests, withDoctestsOf } from './doctests.ts';
import { TEST_ATTRIBUTE, TEST_ONLY, withTestItemsOf } from './test-items.ts';

export const inlineTests: InlineTests = {
  marks: new RegExp(`${TEST_ATTRIBUTE.source}|${TEST_ONLY.source}|//[/!]\\s*\`\`\``),
  areUsual: true,
  runners: ['cargo test'],
  listDoctests,
  withTestsOf: (codeFrom, testsFrom, parse, keepNewDoctests) =>
    withDoctestsOf(withTestItemsOf(codeFrom, testsFrom, parse), testsFrom, parse, keepNewDoctests),
};
