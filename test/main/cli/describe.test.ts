import { expect, test } from 'vitest';
import { describeDraft } from '../../../src/main/cli/interview/describe.ts';
import { sealedOf } from '../../../src/shared/state/select.ts';
import { createStory } from '../../support/story.ts';

test('the approval in a terminal shows the scope and what each worker will be told', () => {
  const brief = '## Request\n\nAdd slugify\n\n## Not in scope\n\nRedirects';
  const { state } = createStory([{ id: 'T1', brief: 'Drop the accents.' }], { brief });

  const text = describeDraft(state, { ...sealedOf(state), author: 'planner' });

  expect(text).toMatch(/Brief\s+## Not in scope\s+Redirects/);
  expect(text).toMatch(/T1 {2}Build it\s+Drop the accents\./);
});
